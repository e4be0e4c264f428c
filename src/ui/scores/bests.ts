// The best score that anyone at this device has made in each game, for games that have no ten best.
import * as v from 'valibot';
import type { SeatHolder } from '../../lockstep/frame.ts';
import type { Recording } from '../../lockstep/log.ts';
import { RecordStore } from '../record-store.ts';

/** A short drop on a bad network should not cost a record. */
const MOST_COMPUTER_SHARE = 0.1;

const bestSchema = v.object({
  game: v.string(),
  rules: v.number(),
  /** Those that differ from the game's defaults. */
  settings: v.record(v.string(), v.union([v.number(), v.string(), v.boolean()])),
  name: v.string(),
  points: v.number(),
  date: v.string(),
  /** With `points`, tells the match that set it. */
  seed: v.number(),
  /** The best before it. */
  beaten: v.optional(v.number()),
});

export type PersonalBest = v.InferOutput<typeof bestSchema>;

const bests = new RecordStore('bests', 1, bestSchema);

/** Whether the seat's score is one person's: nobody took it over from them, and the computer played little. */
function isOwnWork({ setup, log }: Recording, seat: number): boolean {
  let holder: SeatHolder | undefined = setup.seats[seat];
  let [since, computerFrames] = [0, 0];
  for (const [frame, events] of log.eventfulFrames()) {
    for (const event of events) {
      if (event.kind !== 'seat' || event.seat !== seat) continue;
      if (holder && !holder.bot && !event.holder.bot) return false;
      if (holder?.bot) computerFrames += frame - since;
      [holder, since] = [event.holder, frame];
    }
  }
  if (holder?.bot) computerFrames += log.length - since;
  return computerFrames <= log.length * MOST_COMPUTER_SHARE;
}

/**
 * Counts a finished match, which may be offered more than once. Gives the best for its game, rules and
 * settings; undefined if no seat of this device counts.
 */
export async function keepBest(
  recording: Recording,
  ownSeats: readonly number[],
): Promise<PersonalBest | undefined> {
  const { game, setup } = recording;
  const { state, seats, outcome } = recording.simulation;
  const scores = game.scores(state, setup.settings);
  const [seat] = ownSeats.filter((own) => isOwnWork(recording, own)).sort((a, b) => scores[b] - scores[a]);
  if (seat === undefined || !outcome) return undefined;
  const changed = Object.entries(setup.settings).filter(
    ([name, value]) => name !== 'seats' && value !== game.settingSpecs[name].default,
  );
  const key = JSON.stringify([game.id, game.rules, changed.sort()]);
  const before = await bests.get(key);
  if (scores[seat] <= (before?.points ?? 0)) return before;
  const best = {
    game: game.id,
    rules: game.rules,
    settings: Object.fromEntries(changed),
    name: seats[seat].name,
    points: scores[seat],
    date: new Date().toISOString(),
    seed: setup.seed,
    beaten: before?.points,
  };
  await bests.put([[key, best]]);
  return best;
}

/** By key, newest first. */
export async function allBests(): Promise<[key: string, best: PersonalBest][]> {
  return [...(await bests.all())].sort(([, a], [, b]) => b.date.localeCompare(a.date));
}

export function removeBest(key: string): Promise<void> {
  return bests.remove([key]);
}
