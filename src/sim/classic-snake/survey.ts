import { cellCount, type Grid } from '../toolkit/grid.ts';
import { livingSeats, segmentsOf, type ClassicState } from './state.ts';

/** What a search found. */
export interface Survey {
  /** For each cell, the move on which it is first reached, counted from 1; 0 if it was not reached. */
  arrivals: Int16Array;
  cellsReached: number;
  /** Whether it came upon a cell that a snake has just left, behind which there is always room. */
  findsTrail: boolean;
}

export interface SurveyLimits {
  mostCells: number;
  /** Another survey's arrivals: cells that it reaches sooner are closed to this one. */
  rivalArrivals?: Int16Array;
  /** Once it has reached this many cells and one of `goals`, it has seen enough. */
  enough?: { cells: number; goals: number[] };
}

/** For each cell, the first move on which a head may enter it if no snake grows; 0 for a free cell. */
export function openingMoves(state: ClassicState, grid: Grid): Int16Array {
  const openings = new Int16Array(cellCount(grid));
  for (const seat of livingSeats(state)) {
    const segments = segmentsOf(state, grid, seat);
    for (let index = 0; index < segments.length; index++) openings[segments[index]] = segments.length - index;
  }
  return openings;
}

/** Spreads breadth first from cells that are entered on the next move, as the snakes' tails make way. */
export function survey(
  { width }: Grid,
  openings: Int16Array,
  firstCells: number[],
  { mostCells, rivalArrivals, enough }: SurveyLimits,
): Survey {
  const arrivals = new Int16Array(openings.length);
  const queue = [...firstCells];
  for (const cell of firstCells) arrivals[cell] = 1;
  let findsTrail = firstCells.some((cell) => openings[cell] > 0);
  const enter = (cell: number, move: number): void => {
    if (arrivals[cell] !== 0 || openings[cell] > move) return;
    if (rivalArrivals && rivalArrivals[cell] !== 0 && rivalArrivals[cell] < move) return;
    arrivals[cell] = move;
    findsTrail ||= openings[cell] > 0;
    queue.push(cell);
  };
  for (let next = 0; next < queue.length && queue.length < mostCells; next++) {
    const cell = queue[next];
    if (enough?.goals.includes(cell)) mostCells = Math.min(mostCells, enough.cells);
    // Spelled out, as calls of `neighbour` would double a hard bot's time.
    const move = arrivals[cell] + 1;
    const x = cell % width;
    if (cell >= width) enter(cell - width, move);
    if (x < width - 1) enter(cell + 1, move);
    if (cell + width < openings.length) enter(cell + width, move);
    if (x > 0) enter(cell - 1, move);
  }
  return { arrivals, cellsReached: queue.length, findsTrail };
}
