// These scripts run before anything is installed, so they use only what Node has.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const BUILD_INPUTS = [
  'src',
  'signaling',
  'rollup.config.mjs',
  'rollup.page.mjs',
  'package.json',
  'package-lock.json',
];
const BUILD_OUTPUTS = ['dist/cli.js', 'dist/index.js', 'dist/page/index.html'];

export function giveUp(sentence) {
  console.error(sentence);
  process.exit(1);
}

/** Runs a fixed command line in the project's folder. It goes through a shell, where Windows finds npm. */
export function succeeds(command, env = {}) {
  const options = { cwd: ROOT, shell: true, stdio: ['ignore', 'inherit', 'inherit'] };
  return spawnSync(command, { ...options, env: { ...process.env, ...env } }).status === 0;
}

/** When a file, or anything in a folder, last changed; 0 if it is missing. Folders show deletions. */
function changedMs(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => changedMs(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

/** Whether any of `outputs` is missing or older than any of `inputs`. */
export function isStale(outputs, inputs, folder = ROOT) {
  const times = (paths) => paths.map((path) => changedMs(join(folder, path)));
  return Math.min(...times(outputs)) < Math.max(...times(inputs));
}

export function installPackages() {
  const hasTools = existsSync(join(ROOT, 'node_modules/rollup'));
  if (hasTools && !isStale(['node_modules/.package-lock.json'], ['package-lock.json'])) return;
  console.log('Installing packages…');
  // The build is a step of its own, so that a fault in it is not taken for a failed download.
  if (!succeeds('npm ci --include=dev --ignore-scripts --no-audit --no-fund')) {
    giveUp('The packages could not be installed; see what npm says above, and check the network.');
  }
}

export function buildIfStale() {
  if (isStale(BUILD_OUTPUTS, BUILD_INPUTS) && !succeeds('npm run build')) {
    giveUp('The build failed; fix the error above and run this again.');
  }
}
