import type { Game } from '../lockstep/game.ts';
import { checkReplay } from '../lockstep/replay/check.ts';
import type { Fault } from '../lockstep/replay/fault.ts';
import { ReplayError } from '../lockstep/replay/file.ts';
import { openReplay } from '../lockstep/replay/link.ts';
import { findReplayFiles, readReplayText, shownPath } from './files.ts';
import { Progress } from './progress.ts';

/** One entry of `check --json`. */
export interface FileResult extends Partial<Omit<Fault, 'kind'>> {
  file: string;
  ok: boolean;
  /** As the file has them; 0 for one that is refused. */
  frames: number;
  /** Set unless `ok`. A file that is `refused` could not be checked at all. */
  kind?: Fault['kind'] | 'refused';
  game?: string;
  rules?: number;
  hash?: string;
  /** Whether the match was played to its end. */
  finished?: boolean;
}

export interface TimedResult {
  result: FileResult;
  seconds: number;
}

/** A step gone wrong can change every cell of a board, and the first few say as much. */
const MOST_DIFFERENCES = 100;

function refusal(file: string, error: unknown): FileResult {
  if (!(error instanceof ReplayError)) throw error;
  return { file, ok: false, frames: 0, kind: 'refused', message: error.message };
}

function checkFile(
  file: string,
  games: Game[],
  syncTest: boolean,
  show: (percent: number) => void,
): FileResult {
  try {
    const { replay } = openReplay(readReplayText(file), games);
    const { frames, game } = replay;
    const result = checkReplay(replay, {
      syncTest,
      onProgress: (frame) => show(Math.floor((frame * 100) / frames)),
    });
    const facts = { file, ok: result.ok, frames, game: game.id, rules: game.rules };
    if (result.ok) return { ...facts, hash: result.hash, finished: result.outcome !== undefined };
    return { ...facts, ...result.fault, differences: result.fault.differences?.slice(0, MOST_DIFFERENCES) };
  } catch (error) {
    return refusal(file, error);
  }
}

function filesOrRefusal(path: string): (string | FileResult)[] {
  try {
    return findReplayFiles(path);
  } catch (error) {
    return [refusal(path, error)];
  }
}

/** A result for every replay that the paths name, each as soon as it is known. */
export function* checkPaths(paths: string[], games: Game[], syncTest: boolean): Generator<TimedResult> {
  const files = paths.flatMap(filesOrRefusal);
  const progress = new Progress();
  for (const [index, file] of files.entries()) {
    const startMs = performance.now();
    const show = (percent: number): void =>
      progress.show(`file ${index + 1} of ${files.length}, ${percent}%: ${shownPath(`${file}`)}`);
    const result = typeof file === 'string' ? checkFile(file, games, syncTest, show) : file;
    progress.clear();
    yield {
      result: { ...result, file: shownPath(result.file) },
      seconds: (performance.now() - startMs) / 1000,
    };
  }
}
