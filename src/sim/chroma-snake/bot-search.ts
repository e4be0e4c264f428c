import { hunterOf } from '../toolkit/colours.ts';
import { MAX_SIDE, neighbour, NO_CELL, wrappedNeighbour } from '../toolkit/grid.ts';
import { LEFT, NONE, opposite, UP } from '../toolkit/input.ts';
import { lengthBefore } from './bodies.ts';
import { judge, meet } from './moves.ts';
import { colourAt, hasHead, headCell, NO_SEGMENT, topSegment, WRAP, type ChromaSnakeState } from './state.ts';

export interface Wits {
  /** How many positions it looks at for each move. */
  nodes: number;
  /** Whether it keeps away from heads that could eat it. */
  wary: boolean;
}

const seen = new Uint8Array(MAX_SIDE * MAX_SIDE);

function stepFrom(state: ChromaSnakeState, cell: number, direction: number): number {
  return state.border === WRAP ? wrappedNeighbour(state, cell, direction) : neighbour(state, cell, direction);
}

function liesIn(state: ChromaSnakeState, snake: number, cell: number): boolean {
  return (
    topSegment(state, cell) !== NO_SEGMENT && lengthBefore(state, snake, cell) < state.snakeLength[snake]
  );
}

function isThreatened(state: ChromaSnakeState, cell: number, colour: number): boolean {
  for (let direction = UP; direction <= LEFT; direction++) {
    const beside = stepFrom(state, cell, direction);
    if (beside !== NO_CELL && colourAt(state, beside) === hunterOf(colour) && hasHead(state, beside))
      return true;
  }
  return false;
}

/** The first step of the shortest way to food, which may lead over a cell that changes the head's colour. */
export function chooseDirection(state: ChromaSnakeState, seat: number, wits: Wits, dice: number): number {
  seen.fill(0, 0, state.cells.length);
  const head = headCell(state, seat);
  const queue = [{ cell: head, colour: colourAt(state, head), first: NONE, last: NONE }];
  for (let next = 0; next < queue.length && next < wits.nodes; next++) {
    const from = queue[next];
    for (let turn = 0; turn < 4; turn++) {
      const last = ((state.seatCourse[seat] + 3 + turn) & 3) + 1;
      const cell = stepFrom(state, from.cell, last);
      if (cell === NO_CELL || last === opposite(from.last)) continue;
      const verdict = next === 0 ? judge(state, seat, last) : meet(from.colour, colourAt(state, cell));
      if (verdict === 'ignored' || verdict === 'poisoned') continue;
      const colour = verdict === 'crawls' ? colourAt(state, cell) : from.colour;
      if (next === 0 && wits.wary && isThreatened(state, cell, colour)) continue;
      const first = from.first || last;
      if (verdict === 'eats') {
        if (liesIn(state, seat, cell)) continue;
        return first;
      }
      if (seen[cell] & (1 << colour)) continue;
      seen[cell] |= 1 << colour;
      queue.push({ cell, colour, first, last });
    }
  }
  return queue.length > 1 ? queue[dice % 8 === 0 ? 1 + ((dice >> 3) % (queue.length - 1)) : 1].first : NONE;
}
