import { chmodSync, rmSync } from 'node:fs';
import { win32 } from 'node:path';
import { dts } from 'rollup-plugin-dts';
import esbuild from 'rollup-plugin-esbuild';
import { page } from './rollup.page.mjs';

/**
 * Packages stay outside the command and the library, so that their users get fixes to them. Windows' test for an
 * absolute path takes `/a` as well as `C:\a`.
 */
export const external = (id) => !/^(\.|\0|src\/)/.test(id) && !win32.isAbsolute(id);

const emptied = (folder) => ({
  name: 'no-old-chunks',
  generateBundle: () => rmSync(folder, { recursive: true, force: true }),
});

const command = {
  input: { cli: 'src/cli/main.ts' },
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js' },
  external,
  plugins: [
    esbuild({ target: 'node20', loaders: { '.json': 'json' } }),
    emptied('dist/chunks'),
    { name: 'executable', writeBundle: () => chmodSync('dist/cli.js', 0o755) },
  ],
};

/** simple-peer's own browser build spares a game's author its shims for Node's globals. */
const browserPaths = { 'simple-peer': 'simple-peer/simplepeer.min.js' };

const library = {
  input: 'src/index.ts',
  output: [
    { file: 'dist/index.js', inlineDynamicImports: true },
    { file: 'dist/browser.js', inlineDynamicImports: true, paths: browserPaths },
  ],
  external,
  plugins: [esbuild({ target: 'es2022' })],
};

/** The page, for an author's own bundler or for `dev`. */
const pageLibrary = {
  input: { page: 'src/page.ts', 'page-library/dev-panel': 'src/ui/dev/panel.ts' },
  output: { dir: 'dist', chunkFileNames: 'page-library/[name].js', paths: browserPaths },
  external,
  plugins: [esbuild({ target: 'es2022', loaders: { '.css': 'text' } }), emptied('dist/page-library')],
};

/** `check` loads the games as it would an author's module, and their map leads a fault to a line of src/sim/. */
const singleFiles = Object.entries({
  games: 'src/games.ts',
  node: 'src/node.ts',
  'in-engine': 'src/cli/checker/in-engine.ts',
}).map(([name, input]) => ({
  input,
  output: { file: `dist/${name}.js`, sourcemap: name === 'games', sourcemapExcludeSources: true },
  external,
  plugins: [esbuild({ target: 'es2022' })],
}));

const types = {
  input: { index: 'src/index.ts', games: 'src/games.ts', node: 'src/node.ts', page: 'src/page.ts' },
  output: { dir: 'dist', chunkFileNames: 'types/[name].d.ts' },
  external,
  treeshake: { moduleSideEffects: false },
  plugins: [dts()],
};

/** The types take as long as the rest together, and only a package needs them: `--configTypes`. */
export default ({ configTypes }) =>
  configTypes ? types : [page, command, library, pageLibrary, ...singleFiles];
