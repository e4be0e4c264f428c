import * as v from 'valibot';
import type { Recording } from '../../lockstep/log.ts';
import { makeReplay } from '../../lockstep/replay/file.ts';
import { RecordStore } from '../record-store.ts';
import { describeOutcome } from './outcome.ts';
import { isUnplayedTakeover } from './takeovers.ts';

/** An evening's play. */
export const MAX_KEPT_MATCHES = 20;
/** Twenty hours of ordinary play, and little enough to read whole for the list. */
export const MAX_KEPT_CHARACTERS = 8 * 1024 * 1024;

const keptMatchSchema = v.object({
  game: v.string(),
  names: v.array(v.string()),
  frames: v.number(),
  ended: v.boolean(),
  /** In words. Release 0.1.0 kept none. */
  result: v.optional(v.string()),
  keptAtMs: v.number(),
  replay: v.string(),
});

export type KeptMatch = v.InferOutput<typeof keptMatchSchema> & { key: string };

const matches = new RecordStore('matches', 1, keptMatchSchema);
let lastKept: { id: number; frame: number; hash: number } | undefined;

/**
 * Keeps a match as far as it has come, in place of what was kept under the same id. The write is on its way
 * before the calling task ends, so it may be called as the page closes.
 */
export async function keepMatch(id: number, recording: Recording): Promise<void> {
  const { frame, hash, seats, outcome } = recording.simulation;
  const isNewMatch = lastKept?.id !== id;
  if (
    frame === 0 ||
    isUnplayedTakeover(recording) ||
    (!isNewMatch && lastKept?.frame === frame && lastKept.hash === hash)
  )
    return;
  lastKept = { id, frame, hash };
  const match = {
    game: recording.game.id,
    names: seats.map(({ name }) => name),
    frames: frame,
    ended: outcome !== undefined,
    result: describeOutcome(recording.simulation),
    keptAtMs: Date.now(),
    replay: makeReplay(recording),
  };
  await matches.put([[`${id}`, match]]);
  if (isNewMatch) await recentMatches();
}

/** Newest first. Those beyond the limits are thrown away, though never the newest. */
export async function recentMatches(): Promise<KeptMatch[]> {
  const all = [...(await matches.all())].sort(([, a], [, b]) => b.keptAtMs - a.keptAtMs);
  let characters = 0;
  const kept = all.filter(([, { replay }], index) => {
    characters += replay.length;
    return index === 0 || (index < MAX_KEPT_MATCHES && characters <= MAX_KEPT_CHARACTERS);
  });
  if (kept.length < all.length) await matches.remove(all.slice(kept.length).map(([key]) => key));
  return kept.map(([key, match]) => ({ ...match, key }));
}

export function removeMatch({ key }: KeptMatch): Promise<void> {
  return matches.remove([key]);
}

export function restoreMatch({ key, ...match }: KeptMatch): Promise<void> {
  return matches.put([[key, match]]);
}

/** Whether the browser has refused some matches, which then last only as long as this page. */
export function areMatchesAtRisk(): boolean {
  return matches.isAtRisk;
}
