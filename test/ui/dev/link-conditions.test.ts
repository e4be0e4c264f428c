import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Lane } from '../../../src/ui/dev/link-conditions.ts';

/** Sends four packets, of which the second meets a loss, and gives each one that arrives with its time. */
async function arrivals(isReliable) {
  const draws = [0.9, 0.01, 0.9, 0.9];
  const lane = new Lane({ roundTripMs: 60, lossPercent: 5 }, isReliable, () => draws.shift());
  const startMs = performance.now();
  const arrived = [];
  for (const packet of [1, 2, 3, 4])
    lane.carry(() => arrived.push({ packet, ms: performance.now() - startMs }));
  while (arrived.at(-1)?.packet !== 4) await sleep(5);
  return arrived;
}

test('an unreliable channel loses a packet, and the rest take half the round trip', async () => {
  const arrived = await arrivals(false);
  assert.equal(
    arrived.map(({ packet }) => packet),
    [1, 3, 4],
  );
  assert.ok(arrived[0].ms >= 25);
});

test('a reliable channel sends it again, and holds back what follows', async () => {
  const arrived = await arrivals(true);
  assert.equal(
    arrived.map(({ packet }) => packet),
    [1, 2, 3, 4],
  );
  assert.ok(arrived[2].ms >= 180);
});

test.run();
