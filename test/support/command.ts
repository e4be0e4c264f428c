import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

export const root = fileURLToPath(new URL('../..', import.meta.url));

// The command would annotate the faults that tests plant.
delete process.env.GITHUB_ACTIONS;

/** A new folder that goes when the tests end. */
export function scratchFolder(parent = tmpdir()) {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'lockstep-arcade-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function run(program, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    timeout: 300_000,
    ...options,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

let built;

/** A package of today's source, bundled once: it starts several times faster than through tsx. */
export function builtSource() {
  if (built) return built;
  built = scratchFolder(join(root, 'node_modules/.cache'));
  buildSync({
    entryPoints: { cli: join(root, 'src/cli/main.ts') },
    outdir: built,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  buildSync({
    entryPoints: {
      games: join(root, 'src/games.ts'),
      'in-engine': join(root, 'src/cli/checker/in-engine.ts'),
    },
    outdir: built,
    bundle: true,
    sourcemap: true,
    format: 'esm',
    packages: 'external',
  });
  return built;
}

/** Runs `lockstep-arcade` in a folder. Words are split at spaces. */
export const commandIn =
  (cwd) =>
  (line, ...more) =>
    run(process.execPath, [join(builtSource(), 'cli.mjs'), ...line.split(' '), ...more], { cwd });
