import { chmodSync } from 'node:fs';
import commonjs from '@rollup/plugin-commonjs';
import inject from '@rollup/plugin-inject';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import esbuild from 'rollup-plugin-esbuild';

const page = {
  input: 'src/ui/main.ts',
  output: {
    dir: 'dist/page',
    entryFileNames: 'assets/[name]-[hash].js',
    chunkFileNames: 'assets/[name]-[hash].js',
  },
  plugins: [
    esbuild({ target: 'es2022' }),
    nodeResolve({ browser: true, preferBuiltins: false }),
    commonjs(),
    // simple-peer is written for Node's globals.
    inject({ process: 'process/browser.js', include: /node_modules/ }),
    terser({ compress: { global_defs: { '@global': 'globalThis' } } }),
  ],
};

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
