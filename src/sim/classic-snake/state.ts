import { cellCount, neighbour, NO_CELL, type Grid } from '../toolkit/grid.ts';
import { NONE } from '../toolkit/input.ts';
import { divide, SECOND } from '../toolkit/integers.ts';
import { seedRandom } from '../toolkit/random.ts';
import type { ClassicSettings } from './settings.ts';

/** Replays store hashes of this, so its fields and their meanings belong to the rules version. */
export type ClassicState = {
  random: Int32Array;
  /** Frames played, not counting pauses. The snakes move on each multiple of `moveFrames`. */
  clock: number;
  /** The `clock` at which play ends; NO_DEADLINE for a solo game. */
  deadline: number;
  /** Four bits a cell: NONE where no snake lies, else the way to the next segment, or a head's heading. */
  links: Int32Array;
  /** Each apple's cell; NO_CELL while the board has no room for it. */
  apples: Int32Array;

  // The rest have one entry a seat.
  heads: Int32Array;
  tails: Int32Array;
  /** Where the tail was before the last move, which is where it still is if the snake grew. */
  formerTails: Int32Array;
  /** 0 once the snake has vanished. */
  lengths: Int32Array;
  scores: Int32Array;
  /** 1 from a crash on, until the snake comes back. */
  crashed: Int32Array;
  /** The turn for the next move, and the one for the move after it; NONE if there is none. */
  firstTurns: Int32Array;
  secondTurns: Int32Array;
};

/** A match of several under rules 2. No other may have this field, as every field is hashed. */
export type ComebackState = ClassicState & {
  /** By seat: the `clock` from which a crashed snake comes back. */
  returnAt: Int32Array;
};

const NO_DEADLINE = -1;

/** A board without snakes or apples. */
export function emptyState(settings: ClassicSettings, seed: number): ClassicState {
  const { seats } = settings;
  return {
    random: seedRandom(seed),
    clock: 0,
    deadline: seats > 1 ? settings.matchSeconds * SECOND : NO_DEADLINE,
    links: new Int32Array((cellCount(settings) + 7) >> 3),
    apples: new Int32Array(divide(seats + 1, 2)).fill(NO_CELL),
    heads: new Int32Array(seats),
    tails: new Int32Array(seats),
    formerTails: new Int32Array(seats),
    lengths: new Int32Array(seats),
    scores: new Int32Array(seats),
    crashed: new Int32Array(seats),
    firstTurns: new Int32Array(seats),
    secondTurns: new Int32Array(seats),
  };
}

export function withComebacks(state: ClassicState): ComebackState {
  return { ...state, returnAt: new Int32Array(state.crashed.length) };
}

export function hasComebacks(state: ClassicState): state is ComebackState {
  return 'returnAt' in state;
}

export function linkAt(state: ClassicState, cell: number): number {
  return (state.links[cell >> 3] >> ((cell & 7) << 2)) & 15;
}

export function setLink(state: ClassicState, cell: number, direction: number): void {
  const shift = (cell & 7) << 2;
  state.links[cell >> 3] = (state.links[cell >> 3] & ~(15 << shift)) | (direction << shift);
}

export function holdsSnake(state: ClassicState, cell: number): boolean {
  return linkAt(state, cell) !== NONE;
}

export function holdsApple(state: ClassicState, cell: number): boolean {
  return cell !== NO_CELL && state.apples.includes(cell);
}

export function appleCells(state: ClassicState): number[] {
  return [...state.apples].filter((cell) => cell !== NO_CELL);
}

export function isAlive(state: ClassicState, seat: number): boolean {
  return state.crashed[seat] === 0;
}

export function livingSeats(state: ClassicState): number[] {
  const seats: number[] = [];
  for (let seat = 0; seat < state.crashed.length; seat++) if (isAlive(state, seat)) seats.push(seat);
  return seats;
}

/** The direction of a snake's last move. Only for a snake that is on the board. */
export function headingOf(state: ClassicState, seat: number): number {
  return linkAt(state, state.heads[seat]);
}

/** A snake's cells, head first. A crashed solo snake stays as it lay; one of several has none. */
export function segmentsOf(state: ClassicState, grid: Grid, seat: number): number[] {
  const cells = new Array<number>(state.lengths[seat]);
  let cell = state.tails[seat];
  for (let index = cells.length - 1; index >= 0; index--) {
    cells[index] = cell;
    cell = neighbour(grid, cell, linkAt(state, cell));
  }
  return cells;
}

/** From 0, on the frame of a move, to `moveFrames - 1`. */
export function framesSinceMove(state: ClassicState, settings: ClassicSettings): number {
  return state.clock % settings.moveFrames;
}

/** Frames until time is up; undefined in a solo game, which has no limit. */
export function framesLeft(state: ClassicState): number | undefined {
  return state.deadline === NO_DEADLINE ? undefined : state.deadline - state.clock;
}

export function isBoardFilled(state: ClassicState, grid: Grid): boolean {
  return state.lengths.includes(cellCount(grid));
}
