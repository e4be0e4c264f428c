import { cellCount, neighbour, NO_CELL, xOf, yOf, type Grid } from '../toolkit/grid.ts';
import { DIRECTIONS, NONE } from '../toolkit/input.ts';
import { segmentsOf, type ClassicState } from './state.ts';

// A lone snake whose segments lie in order along a circuit of the whole board cannot be trapped: the
// cells from its head round to its tail are free. It may cut corners as long as it keeps that order.

/** Places that a short cut leaves free before the tail, so that the snake is not left trailing it. */
const SPARE_PLACES = 2;

/**
 * A cell's place on the circuit, which runs to and fro along the rows and returns up the first column.
 * With both sides odd no circuit visits every cell, so a corner shares a place with its diagonal neighbour.
 */
function placeOf(grid: Grid, cell: number): number {
  const turned = grid.height % 2 === 1 && grid.width % 2 === 0;
  const x = turned ? yOf(grid, cell) : xOf(grid, cell);
  const y = turned ? xOf(grid, cell) : yOf(grid, cell);
  const rowLength = (turned ? grid.height : grid.width) - 1;
  const rows = turned ? grid.width : grid.height;
  if (x === 0) return rows * rowLength + (rows - 1 - (rows % 2) - y);
  if (rows % 2 === 0 || y < rows - 2) return y * rowLength + (y % 2 === 0 ? x - 1 : rowLength - x);
  // Of an odd number of rows, the last two are crossed together, going down and up.
  return (rows - 2) * rowLength + 2 * (rowLength - x) + (x % 2 === 0 ? y - (rows - 2) : rows - 1 - y);
}

/** From 1 to a whole lap: how far one cell lies ahead of another, going round by `sense`, 1 or -1. */
function placesAhead(grid: Grid, sense: number, from: number, to: number): number {
  const lap = lapLength(grid);
  return (sense * (placeOf(grid, to) - placeOf(grid, from)) + lap) % lap || lap;
}

function lapLength(grid: Grid): number {
  return cellCount(grid) & ~1;
}

function liesInOrder(grid: Grid, sense: number, segments: number[]): boolean {
  let span = 0;
  for (let index = 1; index < segments.length && span < lapLength(grid); index++) {
    span += placesAhead(grid, sense, segments[index], segments[index - 1]);
  }
  return span < lapLength(grid);
}

/** The solo snake's next direction on the circuit; NONE if someone else has steered it out of order. */
export function followCircuit(state: ClassicState, grid: Grid): number {
  const segments = segmentsOf(state, grid, 0);
  const sense = [1, -1].find((candidate) => liesInOrder(grid, candidate, segments));
  if (sense === undefined) return NONE;

  const head = state.heads[0];
  const apple = state.apples[0];
  const toTail = placesAhead(grid, sense, head, state.tails[0]);
  const toApple = placesAhead(grid, sense, head, apple);
  // Past half the board, the gaps that short cuts leave behind cost more laps than they save.
  const longestCut = segments.length * 2 < cellCount(grid) ? toTail - SPARE_PLACES : 1;
  const isLastApple = segments.length + 1 === cellCount(grid);

  let best = NONE;
  let bestAdvance = 0;
  for (const direction of DIRECTIONS) {
    const cell = neighbour(grid, head, direction);
    if (cell === NO_CELL) continue;
    const advance = placesAhead(grid, sense, head, cell);
    if (advance > Math.max(1, longestCut)) continue;
    if (cell === apple) {
      // An apple in the tail's own place is in the shared corner, and eating it would break the order.
      if (advance < toTail || isLastApple) return direction;
    } else if (advance > bestAdvance && (advance === 1 || advance < toApple)) {
      best = direction;
      bestAdvance = advance;
    }
  }
  return best;
}
