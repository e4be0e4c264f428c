import { chmodSync } from 'node:fs';
import esbuild from 'rollup-plugin-esbuild';
import { page } from './rollup.page.mjs';

const command = {
  input: { cli: 'src/cli/main.ts' },
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js' },
  external: /^[^./](?!rc\/)/,
  plugins: [
    esbuild({ target: 'node20', loaders: { '.json': 'json' } }),
    { name: 'executable', writeBundle: () => chmodSync('dist/cli.js', 0o755) },
  ],
};

export default [page, command];
