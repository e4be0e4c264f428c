import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './project.mjs';

/** Each module keeps its own address, by which it finds the files beside it. */
const ownUrls = {
  name: 'own-urls',
  setup(build) {
    build.onLoad({ filter: /\.(ts|mjs)$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      return {
        contents: source.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
        loader: 'default',
      };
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
    ...{ absWorkingDir: ROOT, entryPoints: [file], outfile, plugins: [ownUrls] },
    ...{ bundle: true, packages: 'external', platform: 'node', format: 'esm', sourcemap: true },
  });
  return ['--enable-source-maps', outfile];
}
