import { spawnSync } from 'node:child_process';
import { bundled } from './bundle.mjs';

const command = [...(await bundled('test/netsim/run.ts')), ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
