// node scripts/run.mjs FILE [ARGUMENT…] runs a TypeScript file at full speed.
import { spawnSync } from 'node:child_process';
import { bundled } from './bundle.mjs';

const [file, ...rest] = process.argv.slice(2);
const command = [...(await bundled(file)), ...rest];
process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
