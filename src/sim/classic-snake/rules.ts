import type { CueSink, Outcome } from '../../lockstep/game.ts';
import { cellAt, cellCount, neighbour, NO_CELL, type Grid } from '../toolkit/grid.ts';
import { directionOf, DIRECTIONS, isPress, LEFT, NONE, opposite, RIGHT } from '../toolkit/input.ts';
import { divide, SECOND } from '../toolkit/integers.ts';
import { randomBelow } from '../toolkit/random.ts';
import type { ClassicSettings } from './settings.ts';
import {
  appleCells,
  emptyState,
  framesSinceMove,
  headingOf,
  holdsApple,
  holdsSnake,
  isAlive,
  isBoardFilled,
  linkAt,
  livingSeats,
  segmentsOf,
  setLink,
  type ClassicState,
} from './state.ts';

const START_LENGTH = 3;
const APPLE_POINTS = 10;

/** One snake's part in a move. */
interface Move {
  seat: number;
  direction: number;
  /** NO_CELL for the wall. */
  target: number;
  eats: boolean;
}

/** C1 and C7. */
export function start(settings: ClassicSettings, seed: number): ClassicState {
  const { seats, width, height } = settings;
  const state = emptyState(settings, seed);
  for (let seat = 0; seat < seats; seat++) {
    const heading = seat % 2 === 0 ? RIGHT : LEFT;
    const sideX = heading === RIGHT ? START_LENGTH - 1 : width - START_LENGTH;
    const x = seats === 1 ? divide(width, 2) : sideX;
    const cells = [cellAt(settings, x, divide((2 * seat + 1) * height, 2 * seats))];
    while (cells.length < START_LENGTH) cells.push(neighbour(settings, cells.at(-1)!, opposite(heading)));
    laySnake(state, settings, seat, cells, heading);
  }
  placeApples(state, settings);
  return state;
}

/** `cells` are side neighbours, head first. */
export function laySnake(
  state: ClassicState,
  grid: Grid,
  seat: number,
  cells: number[],
  heading: number,
): void {
  cells.forEach((cell, index) => {
    const towardHead = DIRECTIONS.find((direction) => neighbour(grid, cell, direction) === cells[index - 1]);
    setLink(state, cell, towardHead ?? heading);
  });
  state.heads[seat] = cells[0];
  state.tails[seat] = state.formerTails[seat] = cells.at(-1)!;
  state.lengths[seat] = cells.length;
}

export function step(
  state: ClassicState,
  inputs: ArrayLike<number>,
  settings: ClassicSettings,
  cue: CueSink,
): void {
  state.clock++;
  for (let seat = 0; seat < settings.seats; seat++) {
    if (isPress(inputs[seat])) queueTurn(state, seat, directionOf(inputs[seat]));
  }
  if (framesSinceMove(state, settings) !== 0) return;
  moveSnakes(state, settings, cue);
  placeApples(state, settings);
  hurryLastSnake(state, settings);
}

/** C2: a turn is judged against the one that waits before it, so two quick turns make a U-turn. */
export function queueTurn(state: ClassicState, seat: number, direction: number): void {
  if (!isAlive(state, seat) || state.secondTurns[seat] !== NONE) return;
  const waiting = state.firstTurns[seat];
  const before = waiting === NONE ? headingOf(state, seat) : waiting;
  if (direction === before || direction === opposite(before)) return;
  (waiting === NONE ? state.firstTurns : state.secondTurns)[seat] = direction;
}

/** C2 to C4 and C7: every crash is judged before anything moves or vanishes. */
export function moveSnakes(state: ClassicState, settings: ClassicSettings, cue: CueSink): void {
  const moves = livingSeats(state).map((seat) => aim(state, settings, seat));
  for (const move of moves) move.eats = holdsApple(state, move.target) && !isContested(move, moves);
  const crashing = moves.filter((move) => crashes(state, move, moves));
  const surviving = moves.filter((move) => !crashing.includes(move));
  for (const move of crashing) crash(state, settings, move, cue);
  // All tails go first, as a head may enter the cell that any of them leaves.
  for (const move of surviving) moveTail(state, settings, move);
  for (const move of surviving) moveHead(state, move, cue);
}

function aim(state: ClassicState, grid: Grid, seat: number): Move {
  const direction = state.firstTurns[seat] === NONE ? headingOf(state, seat) : state.firstTurns[seat];
  state.firstTurns[seat] = state.secondTurns[seat];
  state.secondTurns[seat] = NONE;
  return { seat, direction, target: neighbour(grid, state.heads[seat], direction), eats: false };
}

function isContested(move: Move, moves: Move[]): boolean {
  return moves.some((other) => other !== move && other.target === move.target);
}

/** Heads that swap cells need no rule of their own: each runs into the other's body. */
function crashes(state: ClassicState, move: Move, moves: Move[]): boolean {
  if (move.target === NO_CELL || isContested(move, moves)) return true;
  if (!holdsSnake(state, move.target)) return false;
  return !moves.some(({ seat, eats }) => state.tails[seat] === move.target && !eats);
}

function crash(state: ClassicState, settings: ClassicSettings, { seat }: Move, cue: CueSink): void {
  state.crashed[seat] = 1;
  cue({ kind: 'death', seat, cell: state.heads[seat] });
  if (settings.seats === 1) return;
  for (const cell of segmentsOf(state, settings, seat)) setLink(state, cell, NONE);
  state.lengths[seat] = 0;
}

function moveTail(state: ClassicState, grid: Grid, { seat, direction, eats }: Move): void {
  const tail = (state.formerTails[seat] = state.tails[seat]);
  setLink(state, state.heads[seat], direction);
  if (eats) return;
  state.tails[seat] = neighbour(grid, tail, linkAt(state, tail));
  setLink(state, tail, NONE);
}

function moveHead(state: ClassicState, { seat, direction, target, eats }: Move, cue: CueSink): void {
  state.heads[seat] = target;
  setLink(state, target, direction);
  if (!eats) return;
  state.apples[state.apples.indexOf(target)] = NO_CELL;
  state.lengths[seat]++;
  state.scores[seat] += APPLE_POINTS;
  cue({ kind: 'apple', seat, cell: target, value: APPLE_POINTS });
}

/** C3: one draw picks among the free cells, however few are left. */
function placeApples(state: ClassicState, grid: Grid): void {
  for (let apple = 0; apple < state.apples.length; apple++) {
    if (state.apples[apple] !== NO_CELL) continue;
    const taken = state.lengths.reduce((sum, length) => sum + length, appleCells(state).length);
    if (taken === cellCount(grid)) return;
    let cell = NO_CELL;
    for (let toSkip = randomBelow(state.random, cellCount(grid) - taken); toSkip >= 0;) {
      cell++;
      if (!holdsSnake(state, cell) && !holdsApple(state, cell)) toSkip--;
    }
    state.apples[apple] = cell;
  }
}

/** C7. */
function hurryLastSnake(state: ClassicState, settings: ClassicSettings): void {
  if (settings.seats === 1 || livingSeats(state).length !== 1) return;
  state.deadline = Math.min(state.deadline, state.clock + settings.lastSnakeSeconds * SECOND);
}

/** C4, C5 and C7. */
export function outcome(state: ClassicState, settings: ClassicSettings): Outcome | undefined {
  const filled = isBoardFilled(state, settings);
  if (!filled && state.crashed.includes(0) && state.clock !== state.deadline) return undefined;
  if (filled) return { winners: livingSeats(state) };
  if (settings.seats === 1) return { winners: [] };
  const best = Math.max(...state.scores);
  return { winners: [...state.scores.keys()].filter((seat) => state.scores[seat] === best) };
}
