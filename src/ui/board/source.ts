import type { Cue, State } from '../../lockstep/game.ts';
import { FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import type { Simulation } from '../../lockstep/simulation.ts';

/** What a live match knows beyond its confirmed frame. */
export interface Unconfirmed {
  /** What is due on screen: the confirmed frame, or a later one from a throw-away copy. */
  frame: number;
  state: State;
  /** For each frame after that one, people's inputs by seat, guessed where they have yet to arrive. */
  inputs: readonly (readonly number[])[];
}

/** What `<arcade-board>` paints: a live match, a replay or a game that plays itself. Read on every paint. */
export interface BoardSource {
  /** Set for a game that is only decoration: it fills its box, and has no names or notices. */
  readonly preview?: boolean;
  /** The confirmed state. It changes in place, and is replaced after a seek or a repair. */
  simulation(): Simulation;
  /** The seats played at this device. */
  ownSeats(): readonly number[];
  unconfirmed?(): Unconfirmed;
  /** How far time has run toward the next frame, from 0 to 1. */
  frameFraction(): number;
  /** Whether a replay stands still. Everything then lies in its cell, however the frame was reached. */
  isStill?(): boolean;
  /** Until frame 1; the board then shows the count and points out the own pieces. */
  countdownMs(): number;
  /** The cues of the frames confirmed since the last call. */
  takeCues(): readonly Cue[];
  /** A source that has this lets the board be turned to suit its box, and learns whether it is. */
  setTurned?(turned: boolean): void;
}

/** False after a seek, a repair or a second in a hidden tab: what was on screen then says nothing about now. */
export function followsOn(
  now: Simulation,
  last: { simulation: Simulation; frame: number } | undefined,
): boolean {
  return now === last?.simulation && now.frame >= last.frame && now.frame - last.frame <= FRAMES_PER_SECOND;
}
