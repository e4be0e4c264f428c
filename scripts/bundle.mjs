import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './project.mjs';

/** The bundle lies elsewhere, so each module is given its own address, and the package its own name. */
const asIfUnbundled = {
  name: 'as-if-unbundled',
  setup(build) {
    build.onResolve({ filter: /^lockstep-arcade($|\/)/ }, ({ path }) => ({
      path: import.meta.resolve(path),
      external: true,
    }));
    build.onLoad({ filter: /\.(ts|mjs)$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!source.includes('import.meta.url')) return undefined;
      const { code } = await build.esbuild.transform(source, {
        ...{ loader: 'ts', sourcefile: path, sourcemap: 'inline' },
        define: { 'import.meta.url': JSON.stringify(pathToFileURL(path)) },
      });
      return { contents: code };
    });
  },
};

/**
 * Returns Node's arguments for running a TypeScript file as one bundle. tsx names every closure as it is made,
 * which halves the speed of the simulator and the games.
 */
export async function bundled(file) {
  const { build } = await import('esbuild');
  const outfile = join(ROOT, 'node_modules/.cache/bundled', `${file.replace(/\W/g, '-')}.mjs`);
  await build({
    ...{ absWorkingDir: ROOT, entryPoints: [file], outfile, plugins: [asIfUnbundled] },
    ...{ bundle: true, packages: 'external', platform: 'node', format: 'esm', sourcemap: true },
  });
  return ['--enable-source-maps', outfile];
}
