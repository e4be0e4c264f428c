import type { LinkConditions } from '../../src/lockstep/netsim/path.ts';
import { runAll, type Result } from './libraries.ts';
import { MATCH_MS } from './scenario.ts';

export const DELAYS_MS = [10, 40, 75, 150];

/** Every library, in every combination of the peer counts, the delays and the kinds of loss. */
export function runGrid(peerCounts: number[], losses: Pick<LinkConditions, 'loss' | 'burstMs'>[]): Result[] {
  return peerCounts.flatMap((peers) =>
    DELAYS_MS.flatMap((delayMs) =>
      losses.map(({ loss = 0, burstMs }) => {
        const conditions = { delayMs, jitterMs: 10, loss, burstMs };
        return runAll({
          peers,
          conditions,
          seed: peers * 1e5 + delayMs * 100 + loss * 100,
          durationMs: MATCH_MS,
        });
      }),
    ),
  );
}
