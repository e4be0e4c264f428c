// npm runs this after an install, to pack the project and to install it from git, but also on the first
// `npx --no lockstep-arcade` in a checkout. That must neither take long nor replace the page under a running server.
import { build, buildIfStale, installedPackages, isDeployed, isStale } from './project.mjs';

// Keeps npm's own output out of `npm pack --json`.
process.env.npm_config_loglevel = 'silent';

const command = process.env.npm_command;
if (command !== 'exec' || !isDeployed()) buildIfStale();

// Only a package needs the types, and a server that is being deployed is none.
const isPacking = command === 'pack' || command === 'publish';
const needsTypes = isPacking || (command !== 'exec' && installedPackages() === 'all');
if (needsTypes && isStale(['dist/index.d.ts'], ['dist/cli.js'])) build('--configTypes');
