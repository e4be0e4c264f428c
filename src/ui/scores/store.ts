import * as v from 'valibot';
import { RecordStore } from '../record-store.ts';
import { scoreKey, storedScoreSchema, withId, type Score } from './score.ts';

/** Every score, also those below the tenth place. */
const scores = new RecordStore('scores', 1, storedScoreSchema);
/** By the score's key, and apart from it, so that loading a file cannot disturb them. */
const replays = new RecordStore('score-replays', 1, v.string());

/** A score whose id follows from its contents is stored under those contents. */
function keyOf({ id, ...contents }: Score): string {
  return id === withId(contents).id ? scoreKey(contents) : id;
}

export async function allScores(): Promise<Score[]> {
  return [...(await scores.all()).values()].map(withId);
}

/** Whether the browser has refused some scores, which then last only as long as this page. */
export function areScoresAtRisk(): boolean {
  return scores.isAtRisk;
}

export async function saveScores(added: readonly Score[]): Promise<void> {
  await scores.put(added.map((score) => [keyOf(score), score]));
  // Or the browser may clear the list when room is short. Plain HTTP has no `storage`.
  if (added.length > 0) globalThis.navigator?.storage?.persist?.().catch(() => {});
}

export async function saveReplayOf(score: Score, replay: string): Promise<void> {
  await replays.put([[keyOf(score), replay]]);
}

export function replayOf(score: Score): Promise<string | undefined> {
  return replays.get(keyOf(score));
}

export async function removeScore(score: Score): Promise<void> {
  await Promise.all([scores.remove([keyOf(score)]), replays.remove([keyOf(score)])]);
}
