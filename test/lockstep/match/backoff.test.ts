import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Backoff } from '../../../src/lockstep/match/backoff.ts';

/** Runs for `ms` with acknowledgements that are a second late or on time, and returns the rate then. */
function uplink() {
  const backoff = new Backoff();
  let nowMs = 0;
  return (ms, isFull) => {
    for (const endMs = nowMs + ms; nowMs < endMs; nowMs += 100)
      backoff.update([{ acked: isFull ? 70 : 100, leastPingMs: 30, heardAtMs: nowMs }], 100, nowMs);
    return [backoff.repeats, backoff.framesPerPacket];
  };
}

test('a full uplink stops repeating for good, and a try of a higher rate that fails is undone at once', () => {
  const run = uplink();
  assert.equal(run(1000, false), [true, 1]);
  assert.equal(run(1000, true), [false, 1]);
  assert.equal(run(2000, true), [false, 2]);
  assert.equal(run(120_000, false), [false, 1]);
  assert.equal(run(500, true), [false, 2]);
  assert.equal(run(600_000, false), [false, 1]);
});

test.run();
