// What the page says about a match of Classic Snake.
import type { Cue } from '../../lockstep/game.ts';
import type { ClassicSettings } from '../../sim/classic-snake/settings.ts';
import {
  framesLeft,
  hasComebacks,
  isAlive,
  livingSeats,
  type ClassicState,
} from '../../sim/classic-snake/state.ts';
import type { Namer, SimulationOf, Status } from '../board/game-renderer.ts';
import { isReader, secondsOf, timedStatus } from './wording.ts';

export function goal({ comeBack }: ClassicSettings): string {
  const price = comeBack ? 'costs three seconds and a quarter of your points' : 'puts you out';
  return `Together, the highest score wins, and a crash ${price}.`;
}

export function status({ state, seats }: SimulationOf<ClassicState, ClassicSettings>): Status {
  if (seats.length === 1) return { text: `Length ${state.lengths[0]}` };
  const text = hasComebacks(state)
    ? 'Most points wins'
    : `${livingSeats(state).length} of ${seats.length} left`;
  return timedStatus(text, framesLeft(state));
}

/** Undefined for a snake that plays, or that will not be back before the match ends. */
export function framesUntilBack(state: ClassicState, seat: number): number | undefined {
  if (isAlive(state, seat) || !hasComebacks(state) || state.returnAt[seat] >= state.deadline)
    return undefined;
  return Math.max(1, state.returnAt[seat] - state.clock);
}

export function outNotice(state: ClassicState, seat: number): string | undefined {
  if (isAlive(state, seat)) return undefined;
  const frames = framesUntilBack(state, seat);
  return frames ? `You are out. Back in ${secondsOf(frames)}` : 'You are out, but your points count';
}

function obstacle(seat: number, { by, cause }: Cue, nameOf: Namer): string {
  if (by === undefined) return 'the wall';
  if (by === seat) return `${isReader(seat, nameOf) ? 'your' : 'their'} own tail`;
  return `${nameOf(by, 'you')}${cause === 'head-on' ? ' head-on' : ''}`;
}

export function describe(cue: Cue, nameOf: Namer): string | undefined {
  const { kind, seat, value } = cue;
  if (kind !== 'death' || seat === undefined) return undefined;
  return `${nameOf(seat, 'You')} hit ${obstacle(seat, cue, nameOf)}${value ? `: −${value} points` : ''}`;
}
