import { cellAt } from '../toolkit/grid.ts';
import { randomBelow, shuffle } from '../toolkit/random.ts';
import { FLOOR, NEUTRAL_WALL, setTile, type ChaseState } from './state.ts';

/** Islands of wall stop growing at this many blocks, which keeps loops short and gives the hunted a choice. */
const MAX_ISLAND_BLOCKS = 5;

/** A stretch of corridor from one crossing to the next, and the blocks of wall at its two sides. */
interface Link {
  from: number;
  to: number;
  stride: number;
  blocks: [number, number];
}

/** The outer wall, as a block. */
const RIM = 0;

/**
 * Builds a connected maze without dead ends. It starts as a lattice of corridors around blocks of wall, and
 * each link is then closed, in random order, if the maze can spare it. Every link is looked at once, so the
 * time is bounded.
 */
export function buildMaze(state: ChaseState): void {
  const links = latticeLinks(state);
  const exits = new Uint8Array(state.width * state.height);
  for (const { from, to } of links) {
    exits[from]++;
    exits[to]++;
  }

  const islands = new Islands(links.length);
  // Eight tiles to a word.
  state.tiles.fill(NEUTRAL_WALL * 0x11111111);
  for (const index of shuffle(state.random, [...links.keys()])) {
    const { from, to, stride, blocks } = links[index];
    const leavesNoDeadEnd = exits[from] > 2 && exits[to] > 2;
    if (leavesNoDeadEnd && islands.join(...blocks)) {
      exits[from]--;
      exits[to]--;
    } else {
      for (let cell = from; cell <= to; cell += stride) setTile(state, cell, FLOOR);
    }
  }
}

/** Where the corridors run along one side: at every other cell, with one thicker wall if the side is even. */
function corridorLines(state: ChaseState, side: number): number[] {
  const count = (side - 1) >> 1;
  const firstShifted = side % 2 === 0 ? 1 + randomBelow(state.random, count - 1) : count;
  return Array.from({ length: count }, (_, line) => 1 + 2 * line + (line >= firstShifted ? 1 : 0));
}

function latticeLinks(state: ChaseState): Link[] {
  const columns = corridorLines(state, state.width);
  const rows = corridorLines(state, state.height);
  /** The block above and to the left of a crossing. */
  const block = (column: number, row: number): number =>
    column % columns.length === 0 || row % rows.length === 0 ? RIM : row * columns.length + column;

  const links: Link[] = [];
  rows.forEach((y, row) => {
    columns.forEach((x, column) => {
      const from = cellAt(state, x, y);
      const belowRight = block(column + 1, row + 1);
      if (column + 1 < columns.length) {
        const to = cellAt(state, columns[column + 1], y);
        links.push({ from, to, stride: 1, blocks: [block(column + 1, row), belowRight] });
      }
      if (row + 1 < rows.length) {
        const to = cellAt(state, x, rows[row + 1]);
        links.push({ from, to, stride: state.width, blocks: [block(column, row + 1), belowRight] });
      }
    });
  });
  return links;
}

/** Which blocks of wall have grown together. */
class Islands {
  private readonly parents: Int32Array;
  private readonly sizes: Int32Array;

  constructor(blockLimit: number) {
    this.parents = new Int32Array(blockLimit).map((_, block) => block);
    this.sizes = new Int32Array(blockLimit).fill(1);
  }

  /** Refuses two blocks of one island: that would close a ring of wall, the only way to cut the maze apart. */
  join(a: number, b: number): boolean {
    const lower = Math.min(this.islandOf(a), this.islandOf(b));
    const higher = Math.max(this.islandOf(a), this.islandOf(b));
    const size = this.sizes[lower] + this.sizes[higher];
    if (lower === higher || size > MAX_ISLAND_BLOCKS) return false;
    this.parents[higher] = lower;
    // The rim takes any number of spurs, each of them within the limit.
    if (lower !== RIM) this.sizes[lower] = size;
    return true;
  }

  private islandOf(block: number): number {
    while (this.parents[block] !== block) block = this.parents[block];
    return block;
  }
}
