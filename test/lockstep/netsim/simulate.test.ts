import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runSeed } from '../../netsim/seeds.ts';

const SEEDS = 20;

test(`${SEEDS} storms keep the invariants and settle`, () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const { failure } = runSeed(seed);
    assert.is(failure, undefined, `${failure}\nnpm run netsim -- --seeds 1 --from ${seed}`);
  }
});

test('a seed repeats exactly', () => {
  assert.equal(runSeed(7), runSeed(7));
});

test.run();
