import * as v from 'valibot';
import { nameSchema } from '../../lockstep/frame.ts';
import { FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import type { Recording } from '../../lockstep/log.ts';
import { classicSnake } from '../../sim/classic-snake/index.ts';
import type { ClassicSettings } from '../../sim/classic-snake/settings.ts';

export const SHOWN_PLACES = 10;
export const NAMELESS = 'Anonymous';

/** What a game must share with another to be ranked against it. */
export type Board = Pick<ClassicSettings, 'width' | 'height' | 'moveFrames'>;

export interface Score extends Board {
  name: string;
  points: number;
  /** As `toISOString` gives it; empty for a score that was loaded without one. */
  date: string;
}

export const scoreSchema: v.GenericSchema<Score> = v.object({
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

/** Equal for a score and its copy in a file, which is how loading tells what is new. */
export function scoreKey(score: Score): string {
  return `${boardKey(score)} ${score.points} ${score.date} ${score.name}`;
}

/** All the scores of one board, best first. Of equal scores, the one that was made first. */
export function ranking(scores: readonly Score[], board: Board): Score[] {
  return scores
    .filter((score) => boardKey(score) === boardKey(board))
    .sort((a, b) => b.points - a.points || (a.date < b.date ? -1 : Number(a.date > b.date)));
}

export function isSoloClassic({ game, setup }: Recording): boolean {
  return game.id === classicSnake.id && setup.seats.length === 1;
}

/** Whether one person played the whole game. The log shows every change of hands as a seat event. */
export function isRankable(recording: Recording): boolean {
  const { setup, log, simulation } = recording;
  const changedHands = log.eventfulFrames().some(([, events]) => events.some(({ kind }) => kind === 'seat'));
  return isSoloClassic(recording) && simulation.outcome !== undefined && !setup.seats[0].bot && !changedHands;
}

export function boardOf({ setup }: Recording): Board {
  const { width, height, moveFrames } = setup.settings as ClassicSettings;
  return { width, height, moveFrames };
}

export function pointsOf({ game, simulation }: Recording): number {
  return game.scores(simulation.state, simulation.settings)[0];
}
