import type { Cue } from '../../lockstep/game.ts';
import type { Simulation } from '../../lockstep/simulation.ts';

/** Something in a match that is worth going back to. */
export interface Moment {
  frame: number;
  /** A `feat` is a game's own: a bite, a catch. A seat's `leave` is the computer taking it from a person. */
  kind: 'feat' | 'lead' | 'death' | 'round' | 'join' | 'leave' | 'mismatch';
  /** Such as "Ann catches Bo". */
  text: string;
  /** How much it mattered, from 0 to 100. */
  weight: number;
}

/** What a cue means in one game, if anything. `simulation` is at the end of the cue's frame. */
export type MomentSpotter = (cue: Cue, simulation: Simulation) => Omit<Moment, 'frame'> | undefined;
