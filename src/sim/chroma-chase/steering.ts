import { neighbour } from '../toolkit/grid.ts';
import { directionOf, isPress, NONE, opposite } from '../toolkit/input.ts';
import { isInWall, isOpenTo, NEUTRAL_WALL, tileAt, type ChaseState } from './state.ts';

// From keys to tries at moving. Only a heading is ever tried against a deadly wall, and only a fresh
// press or a move made sets one. Waiting turns and held keys count where the way is open.

/** Takes note of a key that went down on this frame. */
export function notePress(state: ChaseState, seat: number, input: number): void {
  if (!isPress(input)) return;
  const direction = directionOf(input);
  const heading = state.headings[seat];
  state.waitingTurns[seat] = NONE;
  if (heading === NONE) {
    const ahead = tileAt(state, neighbour(state, state.cells[seat], direction));
    if (ahead !== NEUTRAL_WALL) state.headings[seat] = direction;
  } else if (direction === heading || direction === opposite(heading)) {
    state.headings[seat] = direction;
  } else {
    state.waitingTurns[seat] = direction;
  }
}

/** The direction that a figure tries on this beat, or NONE. A waiting turn that it takes is used up. */
export function takeTry(state: ChaseState, seat: number, input: number): number {
  const isOpen = (direction: number): boolean =>
    direction !== NONE && isOpenTo(state, seat, neighbour(state, state.cells[seat], direction));
  const heading = state.headings[seat];
  const turn = state.waitingTurns[seat];
  const held = directionOf(input);

  // Inside a wall a figure rests after every move, so a heading there is a tap since the last beat.
  if (isInWall(state, seat)) return heading === NONE && isOpen(held) ? held : heading;
  if (isOpen(turn)) {
    state.waitingTurns[seat] = NONE;
    return turn;
  }
  // A key still held from before a tap the other way must not undo that tap.
  return held !== opposite(heading) && isOpen(held) ? held : heading;
}
