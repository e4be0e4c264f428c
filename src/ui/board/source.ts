import type { Cue } from '../../lockstep/game.ts';
import type { Simulation } from '../../lockstep/simulation.ts';

/** What `<arcade-board>` paints: a live match, a replay or a game that plays itself. Read on every paint. */
export interface BoardSource {
  /** Set for a game that is only decoration: it fills its box, and has no names or notices. */
  readonly preview?: boolean;
  /** The confirmed state. It changes in place, and is replaced after a seek or a repair. */
  simulation(): Simulation;
  /** The seats played at this device. */
  ownSeats(): readonly number[];
  /** For each frame after the confirmed one, the inputs of the own seats that are already on their way. */
  pendingInputs(): readonly (readonly number[])[];
  /** How far time has run from the confirmed frame toward the next, from 0 to 1. */
  frameFraction(): number;
  /** Until frame 1; the board then shows the count and points out the own pieces. */
  countdownMs(): number;
  /** The cues of the frames confirmed since the last call. */
  takeCues(): readonly Cue[];
}
