import { cellCount } from '../toolkit/grid.ts';
import { isOpenTo, type ChaseState } from './state.ts';

/** More steps than any path has. */
const UNREACHED = 0x7fff;

/** The four side neighbours of a cell inside the outer wall are the cell plus these, in DIRECTIONS' order. */
export function sideOffsets({ width }: ChaseState): number[] {
  return [-width, 1, width, -1];
}

/** For each cell, the steps that the figure in `seat` needs between it and the nearest of `sources`. */
export function stepsFrom(state: ChaseState, seat: number, sources: number[], limit = UNREACHED): Int16Array {
  const steps = new Int16Array(cellCount(state)).fill(UNREACHED);
  const offsets = sideOffsets(state);
  const queue = [...sources];
  for (const source of sources) steps[source] = 0;
  for (let i = 0; i < queue.length && steps[queue[i]] < limit; i++) {
    for (const offset of offsets) {
      const next = queue[i] + offset;
      if (steps[next] !== UNREACHED || !isOpenTo(state, seat, next)) continue;
      steps[next] = steps[queue[i]] + 1;
      queue.push(next);
    }
  }
  return steps;
}
