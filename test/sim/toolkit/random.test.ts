import seedrandom from 'seedrandom';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { noise, randomBelow, seedRandom, shuffle, withRandom } from '../../../src/sim/toolkit/random.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const draws = (seed, count, bound) =>
  withRandom(seedRandom(seed), (below) => times(count, () => below(bound)));

function assertEven(values, kinds) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  assert.is(counts.size, kinds);
  const mean = values.length / kinds;
  for (const count of counts.values())
    assert.ok(Math.abs(count - mean) < 4 * Math.sqrt(mean), `${[...counts]}`);
}

test('the draws that replays depend on never change', () => {
  assert.equal([...seedRandom(0)], [2097320114, -1586981744, 883744788, -621481474]);
  assert.equal(draws(0, 6, 1000), [761, 442, 595, 176, 35, 537]);
  assert.equal(shuffle(seedRandom(7), [0, 1, 2, 3, 4, 5]), [2, 4, 5, 1, 3, 0]);
});

test("the numbers are those of seedrandom's xor128", () => {
  const generator = seedrandom.xor128('seed:42');
  assert.equal(
    draws(42, 20, 2 ** 31),
    times(20, () => generator.int32() >>> 1),
  );
});

test('the four words are all the state there is', () => {
  let words = seedRandom(5);
  assert.equal(
    times(20, () => randomBelow((words = words.slice()), 100)),
    draws(5, 20, 100),
  );
});

test('draws are even, from seed 0 too, and so are the first draws of successive seeds', () => {
  assertEven(draws(0, 7000, 7), 7);
  assertEven(
    times(3000, (seed) => draws(seed, 1, 3)[0]),
    3,
  );
});

test('a large bound has no modulo bias', () => {
  // A plain remainder would land in the lowest third twice as often as in each of the others.
  assertEven(
    draws(1, 3000, 3 << 29).map((draw) => draw >> 29),
    3,
  );
});

test('a bound that no number is below throws rather than hangs', () => {
  for (const bound of [0, -1, NaN, 2 ** 31 + 1])
    assert.throws(() => randomBelow(seedRandom(1), bound), /cannot draw/);
});

test('shuffling gives every order equally often', () => {
  const words = seedRandom(3);
  assertEven(
    times(6000, () => shuffle(words, [1, 2, 3]).join()),
    6,
  );
});

test('noise is repeatable, never negative, and even in each argument', () => {
  for (const position of [0, 1, 2, 3]) {
    const values = times(2000, (i) => noise(...[0, 0, 0, 0].with(position, i)));
    assert.is(values[9], noise(...[0, 0, 0, 0].with(position, 9)));
    assert.ok(values.every((value) => value >= 0 && value === (value | 0)));
    assertEven(
      values.map((value) => value % 4),
      4,
    );
  }
});

test.run();
