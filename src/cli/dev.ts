import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { wholeNumber } from './options.ts';
import { serve } from './serve.ts';
import { printError, printLine } from './terminal.ts';

interface DevOptions {
  gameModule: string;
  port: number;
  host?: string;
  out?: string;
}

/** Not that of `serve`, whose page a browser keeps for offline play and would show in place of this one. */
const DEFAULT_PORT = 8081;

async function dev({ gameModule, out, port, host }: DevOptions): Promise<void> {
  const { buildPage, watchPage } = await import('./page-build.ts');
  if (out !== undefined) {
    await buildPage(gameModule, out);
    return printLine(`Built the page. To serve it: lockstep-arcade serve --page ${out}`);
  }
  const page = mkdtempSync(join(tmpdir(), 'lockstep-arcade-'));
  process.once('exit', () => rmSync(page, { recursive: true, force: true }));
  const stopWatching = await watchPage(gameModule, page, (error) =>
    error ? printError(`error: ${error}`) : printLine('Rebuilt. Open pages reload.'),
  );
  await serve({ port, host, page, relay: true }).finally(stopWatching);
}

export function addDev(program: Command): void {
  program
    .command('dev')
    .description('serve the page with your own games, and reload it when their files change')
    .requiredOption('--game-module <file>', 'the JavaScript or TypeScript module that exports the games')
    .option(
      '--port <number>',
      'the TCP and UDP port; 0 takes a free one',
      wholeNumber(0, 65535),
      DEFAULT_PORT,
    )
    .option('--host <address>', 'listen on this address only')
    .option('--out <folder>', 'only build the page into this folder, for serve --page or a static host')
    .action(dev);
}
