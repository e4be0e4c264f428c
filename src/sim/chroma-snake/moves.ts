// S3 to S8: what one press does.
import { NO_COLOUR, preyOf } from '../toolkit/colours.ts';
import { neighbour, NO_CELL, wrappedNeighbour } from '../toolkit/grid.ts';
import { NONE } from '../toolkit/input.ts';
import { SECOND } from '../toolkit/integers.ts';
import { addHead, clearRemains, dropTail, lengthBefore, noteMove, shed } from './bodies.ts';
import {
  colourAt,
  headCell,
  isAlive,
  isWild,
  NO_SEGMENT,
  seatOf,
  STOP,
  topSegment,
  WRAP,
  type ChromaSnakeState,
} from './state.ts';
import type { Turn } from './turn.ts';

export type Verdict = 'ignored' | 'poisoned' | 'moves' | 'eats' | 'crawls';

/** S4. */
export function meet(headColour: number, cellColour: number): Verdict {
  if (cellColour === NO_COLOUR) return 'moves';
  if (cellColour === headColour) return 'poisoned';
  return cellColour === preyOf(headColour) ? 'eats' : 'crawls';
}

/** What a press would do to a living snake, judged before anything moves. */
export function judge(state: ChromaSnakeState, snake: number, direction: number): Verdict {
  if (direction === NONE) return 'ignored';
  const head = headCell(state, snake);
  const inside = neighbour(state, head, direction);
  const target = inside === NO_CELL ? wrappedNeighbour(state, head, direction) : inside;
  const neck = state.segmentBehind[state.snakeHead[snake]];
  if (neck !== NO_SEGMENT && state.segmentCell[neck] === target) return 'ignored'; // S3
  if (inside === NO_CELL && state.border !== WRAP) return state.border === STOP ? 'ignored' : 'poisoned'; // S10
  return meet(colourAt(state, head), colourAt(state, target));
}

/** Carries out a press, and says whether it counted. A dead snake's does not. */
export function move(turn: Turn, snake: number, direction: number): boolean {
  const { state } = turn;
  const verdict = isAlive(state, snake) ? judge(state, snake, direction) : 'ignored';
  if (verdict === 'ignored') return false;
  const head = headCell(state, snake);
  const target = wrappedNeighbour(state, head, direction);
  if (verdict === 'poisoned') poison(turn, snake);
  else if (verdict === 'eats') eat(turn, snake, direction, target);
  else if (verdict === 'crawls') crawl(turn, snake, direction, target);
  else advance(state, snake, direction, target, colourAt(state, head));
  return true;
}

/** S2. */
function advance(
  state: ChromaSnakeState,
  snake: number,
  direction: number,
  cell: number,
  colour: number,
): void {
  addHead(state, snake, cell, colour);
  noteMove(state, snake, direction, dropTail(state, snake));
}

/** S5 and S8. */
function eat(turn: Turn, snake: number, direction: number, cell: number): void {
  const { state, cue } = turn;
  const eaten = colourAt(state, cell);
  cue({ kind: 'bite', seat: seatOf(snake), cell, value: eaten });
  while (topSegment(state, cell) !== NO_SEGMENT) {
    const victim = state.segmentSnake[topSegment(state, cell)];
    const kept = lengthBefore(state, victim, cell);
    cue({ kind: 'cut', seat: seatOf(victim), cell, value: state.snakeLength[victim] - kept });
    shed(state, victim, kept);
    if (kept === 0) die(turn, victim, cell, eaten);
  }
  clearRemains(state, cell);
  addHead(state, snake, cell, colourAt(state, headCell(state, snake)));
  noteMove(state, snake, direction);
}

/** S6. */
function poison(turn: Turn, snake: number): void {
  const { state, cue } = turn;
  const cell = headCell(state, snake);
  const colour = colourAt(state, cell);
  cue({ kind: 'poison', seat: seatOf(snake), cell, value: colour });
  dropTail(state, snake);
  if (!isAlive(state, snake)) die(turn, snake, cell, colour);
}

/** S7. */
function crawl({ state, cue }: Turn, snake: number, direction: number, cell: number): void {
  const colour = colourAt(state, cell);
  cue({ kind: 'recolour', seat: seatOf(snake), cell, value: colour });
  advance(state, snake, direction, cell, colour);
}

/** Starts the wait of S11. Wild snakes die by the hundred, and nobody mourns them. */
function die({ state, settings, cue }: Turn, snake: number, cell: number, colour: number): void {
  if (isWild(snake)) return;
  state.seatReadyAt[snake] = state.frame + settings.respawnSeconds * SECOND;
  state.seatTaps[snake] = 0;
  state.seatCourse[snake] = NONE;
  cue({ kind: 'death', seat: snake, cell, value: colour });
}
