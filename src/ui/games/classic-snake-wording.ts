// What the page says about a match of Classic Snake.
import type { Cue } from '../../lockstep/game.ts';
import type { ClassicSettings } from '../../sim/classic-snake/settings.ts';
import { framesLeft, hasComebacks, livingSeats, type ClassicState } from '../../sim/classic-snake/state.ts';
import type { Namer, SimulationOf, Status } from '../board/game-renderer.ts';
import { isReader, timedStatus } from './wording.ts';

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
