// Who moves on this frame, in what order, and which way.
import { directionOf, isPress, LEFT, UP } from '../toolkit/input.ts';
import { judge, move } from './moves.ts';
import { FIRST_WILD, framesSinceMove, isAlive, isWild, type ChromaSnakeState } from './state.ts';
import type { Turn } from './turn.ts';

const TAP_BITS = 3;
const TAP_MASK = (1 << TAP_BITS) - 1;
const MOST_WAITING_TAPS = 2;

function isReady(state: ChromaSnakeState, seat: number): boolean {
  return state.frame >= state.seatReadyAt[seat];
}

export function queueTaps({ state }: Turn, inputs: ArrayLike<number>): void {
  for (let seat = 0; seat < state.seats; seat++) {
    if (!isPress(inputs[seat]) || !isAlive(state, seat)) continue;
    let queued = 0;
    while (state.seatTaps[seat] >> (queued * TAP_BITS) !== 0) queued++;
    // A ready seat uses its oldest tap on this very frame, so that one does not count as waiting.
    const waiting = isReady(state, seat) ? queued - 1 : queued;
    if (waiting < MOST_WAITING_TAPS) state.seatTaps[seat] |= directionOf(inputs[seat]) << (queued * TAP_BITS);
  }
}

export function moveSnakes(turn: Turn, inputs: ArrayLike<number>): void {
  turn.chance.inRandomOrder(dueToMove(turn), (snake) => {
    if (!isAlive(turn.state, snake)) return;
    if (isWild(snake)) wander(turn, snake);
    else steer(turn, snake, directionOf(inputs[snake]));
  });
}

function dueToMove({ state, settings }: Turn): number[] {
  const movers: number[] = [];
  for (let seat = 0; seat < state.seats; seat++) {
    if (isAlive(state, seat) && isReady(state, seat)) movers.push(seat);
  }
  for (let snake = FIRST_WILD; snake < state.snakeLength.length; snake++) {
    if (isAlive(state, snake) && framesSinceMove(state, snake) % settings.wildMoveFrames === 0)
      movers.push(snake);
  }
  return movers;
}

/** Waiting taps come first, then the held key, then gliding. What is ignored costs no time. */
function steer(turn: Turn, seat: number, held: number): void {
  const { state, settings } = turn;
  while (state.seatTaps[seat] !== 0) {
    const tap = state.seatTaps[seat] & TAP_MASK;
    state.seatTaps[seat] >>= TAP_BITS;
    if (tryDirection(turn, seat, tap)) return;
  }
  if (!tryDirection(turn, seat, held) && settings.glide) tryDirection(turn, seat, state.seatCourse[seat]);
}

function tryDirection(turn: Turn, seat: number, direction: number): boolean {
  const { state, settings } = turn;
  const counted = move(turn, seat, direction);
  if (counted && isAlive(state, seat)) {
    state.seatReadyAt[seat] = state.frame + settings.moveFrames;
    state.seatCourse[seat] = direction;
  }
  return counted;
}

/** A wild snake takes any way that is open and not poisoned. One that has none waits. */
function wander(turn: Turn, snake: number): void {
  const open: number[] = [];
  for (let direction = UP; direction <= LEFT; direction++) {
    const verdict = judge(turn.state, snake, direction);
    if (verdict !== 'ignored' && verdict !== 'poisoned') open.push(direction);
  }
  move(turn, snake, turn.chance.pickDirection(snake, open));
}
