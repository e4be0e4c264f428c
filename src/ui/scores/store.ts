import * as v from 'valibot';
import { Shelf } from '../shelf.ts';
import { scoreKey, scoreSchema, type Score } from './score.ts';

/** Every score, also those below the tenth place: a list only ever grows. */
const scores = new Shelf('scores', 1, scoreSchema);
/** By the score's key, and apart from it, so that loading a file cannot disturb them. */
const replays = new Shelf('score-replays', 1, v.string());

export async function allScores(): Promise<Score[]> {
  return [...(await scores.all()).values()];
}

/** Whether the browser has refused some scores, which then last only as long as this page. */
export function areScoresAtRisk(): boolean {
  return scores.isAtRisk;
}

export async function saveScore(score: Score, replay: string): Promise<void> {
  // The score goes first, as storage that is nearly full may have room for it alone.
  await scores.put([[scoreKey(score), score]]);
  await replays.put([[scoreKey(score), replay]]);
}

/** Returns how many of them were new. */
export async function mergeScores(loaded: readonly Score[]): Promise<number> {
  const known = await scores.all();
  const fresh = new Map(loaded.map((score) => [scoreKey(score), score]));
  for (const key of known.keys()) fresh.delete(key);
  await scores.put(fresh);
  return fresh.size;
}

export function replayOf(score: Score): Promise<string | undefined> {
  return replays.get(scoreKey(score));
}
