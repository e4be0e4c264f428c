import { buildIfStale, installPackages } from './project.mjs';

installPackages();
buildIfStale();

// In this process, so that signals reach the server and the exit status is its own.
process.argv.splice(2, 0, 'serve');
await import('../dist/cli.js');
