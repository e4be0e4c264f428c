// npm runs this to pack the project or install it from git, but also on the first `npx lockstep-arcade`
// in a checkout. That must neither take long nor replace the page under a running server.
import { existsSync } from 'node:fs';
import { buildIfStale, giveUp, installPackages, isStale, succeeds } from './project.mjs';

// Keeps the build's banner out of `npm pack --json`.
process.env.npm_config_loglevel = 'silent';

if (!existsSync('node_modules')) installPackages();
buildIfStale();
const lacksTypes = process.env.npm_command !== 'exec' && isStale(['dist/index.d.ts'], ['dist/cli.js']);
if (lacksTypes && !succeeds('npm run build -- --configTypes')) {
  giveUp('The types could not be bundled; fix the error above and run this again.');
}
