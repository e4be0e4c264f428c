import { hunterOf } from '../toolkit/colours.ts';
import { MAX_SIDE, neighbour, NO_CELL, wrappedNeighbour } from '../toolkit/grid.ts';
import { DIRECTIONS, NONE, opposite, UP } from '../toolkit/input.ts';
import { lengthBefore } from './bodies.ts';
import { judge, meet } from './moves.ts';
import {
  colourAt,
  hasHead,
  headCell,
  isWild,
  NO_SEGMENT,
  topSegment,
  WRAP,
  type ChromaSnakeState,
} from './state.ts';

export interface Wits {
  /** How many positions it looks at for each move. */
  nodes: number;
  /** Whether it keeps away from heads that could eat it. */
  wary: boolean;
  /** Whether it goes out of its way to cut other seats' snakes short. */
  ruthless: boolean;
}

/** Where the head could be after some moves, the colour it would have, and the first and last of those moves. */
interface Position {
  cell: number;
  colour: number;
  moves: number;
  first: number;
  last: number;
}

/** A meal loses this many halvings of its worth with each move, so the nearest counts most. */
const DISCOUNT_BITS = 2;

/** Meals this many moves beyond the nearest are worth too little to look for. */
const MOVES_PAST_NEAREST = 3;

/** For each cell, a bit for each colour in which the search has reached it. Cleared before each use. */
const reached = new Uint8Array(MAX_SIDE * MAX_SIDE);

function stepFrom(state: ChromaSnakeState, cell: number, direction: number): number {
  return state.border === WRAP ? wrappedNeighbour(state, cell, direction) : neighbour(state, cell, direction);
}

function isThreatened(state: ChromaSnakeState, cell: number, colour: number): boolean {
  return DIRECTIONS.some((direction) => {
    const beside = stepFrom(state, cell, direction);
    return beside !== NO_CELL && colourAt(state, beside) === hunterOf(colour) && hasHead(state, beside);
  });
}

/** What eating a cell is worth, in meals: nothing if it would cut the eater. */
function mealWorth(state: ChromaSnakeState, seat: number, cell: number, { ruthless }: Wits): number {
  let worth = 1;
  for (let segment = topSegment(state, cell); segment !== NO_SEGMENT; segment = state.segmentBelow[segment]) {
    const victim = state.segmentSnake[segment];
    if (victim === seat) return 0;
    if (ruthless && !isWild(victim)) worth += state.snakeLength[victim] - lengthBefore(state, victim, cell);
  }
  return worth;
}

/**
 * Searches breadth first for food, also by way of cells that recolour the head and so change what food is.
 * With none in sight it keeps to `course`. NONE means that it has no move that it dares to make.
 */
export function chooseDirection(state: ChromaSnakeState, seat: number, wits: Wits, course: number): number {
  reached.fill(0, 0, state.cells.length);
  const head = headCell(state, seat);
  const queue: Position[] = [
    { cell: head, colour: colourAt(state, head), moves: 0, first: NONE, last: NONE },
  ];
  const worthByFirst = [0, 0, 0, 0, 0];
  let nearest = -1;
  for (let next = 0; next < queue.length && next < wits.nodes; next++) {
    const from = queue[next];
    if (nearest >= 0 && from.moves > nearest + MOVES_PAST_NEAREST) break;
    // Straight on is tried first, so that of two equal ways the one with fewer turns is found.
    for (let turns = 0; turns < DIRECTIONS.length; turns++) {
      const last = DIRECTIONS[(course - UP + turns) % DIRECTIONS.length];
      const cell = stepFrom(state, from.cell, last);
      if (cell === NO_CELL || last === opposite(from.last)) continue;
      const verdict = from.moves === 0 ? judge(state, seat, last) : meet(from.colour, colourAt(state, cell));
      if (verdict === 'ignored' || verdict === 'poisoned') continue;
      const colour = verdict === 'crawls' ? colourAt(state, cell) : from.colour;
      if (reached[cell] & (1 << colour)) continue;
      // Guarded food is passed over from afar too, or it would circle a hunter that stands still for ever.
      const risky = from.moves === 0 || verdict === 'eats';
      if (wits.wary && risky && isThreatened(state, cell, colour)) continue;
      reached[cell] |= 1 << colour;
      const first = from.first || last;
      if (verdict === 'eats') {
        const worth = mealWorth(state, seat, cell, wits);
        if (worth === 0) continue;
        if (nearest < 0) nearest = from.moves;
        worthByFirst[first] += worth << ((nearest + MOVES_PAST_NEAREST - from.moves) * DISCOUNT_BITS);
      }
      queue.push({ cell, colour, moves: from.moves + 1, first, last });
    }
  }
  if (nearest >= 0) return worthByFirst.indexOf(Math.max(...worthByFirst));
  return queue.length > 1 ? queue[1].first : NONE;
}
