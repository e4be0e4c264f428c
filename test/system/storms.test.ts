import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { EXPECTED, runSeed } from '../netsim/seeds.ts';

const SEEDS = 200;

test(`${SEEDS} storms keep the invariants, settle, and between them run every fault and recovery`, () => {
  const seen = new Set();
  for (let seed = 0; seed < SEEDS; seed++) {
    const { failure, counts } = runSeed(seed);
    assert.is(failure, undefined, `${failure}\nnpm run netsim -- --seeds 1 --from ${seed}`);
    for (const name of Object.keys(counts)) seen.add(name);
  }
  assert.equal(
    [...EXPECTED.faults, ...EXPECTED.recoveries].filter((name) => !seen.has(name)),
    [],
  );
});

test.run();
