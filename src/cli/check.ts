import type { Command } from 'commander';
import type { FileResult, TimedResult } from './check-files.ts';
import { EXIT_BAD_INPUT, EXIT_DIFFERENT } from './failure.ts';
import { writeText } from './files.ts';
import { gameModuleOption, loadGames, type GameModuleOptions } from './games.ts';
import { printError, printLine } from './terminal.ts';

interface CheckOptions extends GameModuleOptions {
  json?: boolean;
  junit?: string;
  syncTest?: boolean;
}

function describe({ file, ok, game, frames, finished, hash, message }: FileResult): string {
  if (!ok) return `FAILED ${file}: ${message}`;
  return `ok ${file}: ${game}, ${frames} frames${finished ? '' : ' (unfinished)'}, hash ${hash}`;
}

async function check(paths: string[], options: CheckOptions): Promise<void> {
  const games = await loadGames(options);
  const { checkPaths } = await import('./check-files.ts');
  const results: TimedResult[] = [];
  for (const timed of checkPaths(paths, games, options.syncTest ?? false)) {
    results.push(timed);
    const { result } = timed;
    if (result.kind === 'refused') printError(`error: ${result.file}: ${result.message}`);
    else if (!options.json) printLine(describe(result));
  }

  const files = results.map(({ result }) => result);
  const passed = files.filter(({ ok }) => ok).length;
  const refused = files.filter(({ kind }) => kind === 'refused').length;
  const failed = files.length - passed - refused;
  if (options.json) printLine(JSON.stringify({ files, passed, failed, refused }));
  else if (files.length > 1) printLine(`${passed} passed, ${failed} failed, ${refused} refused`);
  if (options.junit !== undefined) writeText(options.junit, (await import('./junit.ts')).makeJunit(results));
  process.exitCode = refused > 0 ? EXIT_BAD_INPUT : failed > 0 ? EXIT_DIFFERENT : 0;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('play replays again and see that their hashes hold')
    .argument('<path...>', 'replay files, folders of them, or replay links')
    .option('--json', 'print the results as one JSON object')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--sync-test', 'run every frame twice, to name the frame and field of any hidden state')
    .addOption(gameModuleOption())
    .action(check);
}
