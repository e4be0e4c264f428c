import type { Weather } from '../../src/lockstep/netsim/path.ts';
import { JITTER_MS, score, type Cell, type Scores } from './cell.ts';
import { runNetplayjs } from './netplayjs.ts';
import { runOurs } from './ours.ts';

export const DELAYS_MS = [10, 40, 75, 150];

const CELL_MS = 5 * 60_000;

export interface Result {
  cell: Cell;
  ours: Scores;
  netplayjs: Scores;
}

/** Both libraries, in every combination of the peer counts, the delays and the kinds of loss. */
export function runGrid(peerCounts: number[], losses: Pick<Weather, 'loss' | 'burstMs'>[]): Result[] {
  return peerCounts.flatMap((peers) =>
    DELAYS_MS.flatMap((delayMs) =>
      losses.map(({ loss = 0, burstMs }) => {
        const weather = { delayMs, jitterMs: JITTER_MS, loss, burstMs };
        const cell = { peers, weather, seed: peers * 1e5 + delayMs * 100 + loss * 100, durationMs: CELL_MS };
        return { cell, ours: score(runOurs(cell), cell), netplayjs: score(runNetplayjs(cell), cell) };
      }),
    ),
  );
}
