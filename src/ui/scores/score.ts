import * as v from 'valibot';
import { nameSchema } from '../../lockstep/frame.ts';
import { formatHash, hashText } from '../../lockstep/hash.ts';
import { FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import type { Recording } from '../../lockstep/log.ts';
import type { ClassicSettings } from '../../sim/classic-snake/settings.ts';

export const SHOWN_PLACES = 10;
export const NAMELESS = 'Anonymous';

/** What a game must share with another to be ranked against it. */
export type Board = Pick<ClassicSettings, 'width' | 'height' | 'moveFrames'>;

export interface Score extends Board {
  /** Tells a score's row in a file, whatever a spreadsheet has done to its name and date. */
  id: string;
  name: string;
  points: number;
  /** As `toISOString` gives it; empty for a score that was loaded without one. */
  date: string;
}

export type StoredScore = Omit<Score, 'id'> & { id?: string };

export const storedScoreSchema: v.GenericSchema<StoredScore> = v.object({
  id: v.exactOptional(v.string()),
  name: nameSchema,
  points: v.number(),
  date: v.union([v.literal(''), v.pipe(v.string(), v.isoTimestamp())]),
  width: v.number(),
  height: v.number(),
  moveFrames: v.number(),
});

export function boardKey({ width, height, moveFrames }: Board): string {
  return `${width}x${height}/${moveFrames}`;
}

export function describeBoard({ width, height, moveFrames }: Board): string {
  const speed = Number((FRAMES_PER_SECOND / moveFrames).toFixed(2));
  return `${width} × ${height}, ${speed} ${speed === 1 ? 'move' : 'moves'} a second`;
}

export function scoreKey(score: StoredScore): string {
  return `${boardKey(score)} ${score.points} ${score.date} ${score.name}`;
}

/**
 * Two ids of the kind `game` are never the same game. A `row` came from a file without ids, so it may be a game
 * that has another id elsewhere. No spreadsheet takes either for a number or a date.
 */
export function makeId(kind: 'game' | 'row', source: string): string {
  return `${kind}_${formatHash(hashText(source))}${formatHash(hashText(`${kind}${source}`))}`;
}

export const ID_PATTERN = /^(game|row)_[0-9a-f]{16}$/;

export function isGameId(id: string | undefined): boolean {
  return !!id?.startsWith('game_');
}

/** A score that has no id gets the same one in every browser. Only a played game's date has milliseconds. */
export function withId(score: StoredScore): Score {
  const isExact = Date.parse(score.date) % 1000 > 0;
  return { ...score, id: score.id ?? makeId(isExact ? 'game' : 'row', scoreKey(score)) };
}

/** All the scores of one board, best first. Of equal scores, the one that was made first. */
export function ranking(scores: readonly Score[], board: Board): Score[] {
  return scores
    .filter((score) => boardKey(score) === boardKey(board))
    .sort((a, b) => b.points - a.points || (a.date < b.date ? -1 : Number(a.date > b.date)));
}

export function isSoloClassic({ game, setup }: Recording): boolean {
  return game.id === 'classic-snake' && setup.seats.length === 1;
}

/** Whether one person played the whole game. The log shows every change of hands as a seat event. */
export function isRankable(recording: Recording): boolean {
  const { setup, log } = recording;
  const changedHands = log.eventfulFrames().some(([, events]) => events.some(({ kind }) => kind === 'seat'));
  return isSoloClassic(recording) && !setup.seats[0].bot && !changedHands;
}

export function boardOf({ setup }: Recording): Board {
  const { width, height, moveFrames } = setup.settings as ClassicSettings;
  return { width, height, moveFrames };
}

export function pointsOf({ game, simulation }: Recording): number {
  return game.scores(simulation.state, simulation.settings)[0];
}
