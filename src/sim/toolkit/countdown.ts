import type { CueSink } from '../../lockstep/game.ts';
import { divide, SECOND } from './integers.ts';

export const COUNTDOWN_SECONDS = 10;

/** A `countdown` cue, with the seconds left as its value, as each of a match's last seconds begins. */
export function cueCountdown(framesLeft: number, cue: CueSink): void {
  if (framesLeft <= 0 || framesLeft > COUNTDOWN_SECONDS * SECOND || framesLeft % SECOND !== 0) return;
  cue({ kind: 'countdown', value: divide(framesLeft, SECOND) });
}
