import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compareStates, copyState, hashState, StateError, toPlainState } from '../../src/lockstep/state.ts';

const sample = () => ({ score: 7, lives: -2, cells: Int32Array.of(1, 2, 3, 4, 5) });

test('the hash that replays store never changes', () => {
  assert.is(hashState(sample()), -372161226);
});

test('the order of fields does not matter, but their names and values do', () => {
  const { score, lives, cells } = sample();
  assert.is(hashState({ cells, lives, score }), hashState(sample()));
  const others = [
    { score: lives, lives: score, cells },
    { points: score, lives, cells },
    { score, lives, cells, extra: 0 },
    { score, lives, cells: cells.with(4, 6) },
  ];
  assert.is(new Set([sample(), ...others].map(hashState)).size, 5);
});

test('anything but an int32 or an Int32Array is refused by name', () => {
  for (const speed of [0.5, NaN, Infinity, 2 ** 31, '1', true, null, undefined, [1], new Float32Array(1)]) {
    assert.throws(
      () => hashState({ ...sample(), speed }),
      (error) => error instanceof StateError && error.field === 'speed',
    );
  }
});

test('a copy shares nothing with its original', () => {
  const state = sample();
  const copy = copyState(state);
  state.cells[0] = state.score = 99;
  assert.equal(copy, sample());
});

test('copying into a spare reuses its arrays, unless their length has changed', () => {
  const spare = copyState(sample());
  const { cells } = spare;
  const changed = { score: 8, lives: 0, cells: Int32Array.of(5, 4, 3, 2, 1) };
  assert.equal(copyState(changed, spare), changed);
  assert.is(spare.cells, cells);
  for (const length of [9, 2]) {
    const resized = { ...changed, cells: new Int32Array(length).fill(length) };
    assert.equal(copyState(resized, spare), resized);
    assert.is.not(spare.cells, resized.cells);
  }
});

test('a state equals its plain form after a trip through JSON', () => {
  const plain = JSON.parse(JSON.stringify(toPlainState(sample())));
  assert.equal(plain, { score: 7, lives: -2, cells: [1, 2, 3, 4, 5] });
  assert.equal(compareStates(sample(), plain), []);
});

test('differences are named by field and index, also where one side has none', () => {
  assert.equal(compareStates(sample(), { score: 8, cells: [1, 0, 3, 4], constructor: 1 }), [
    { field: 'cells[1]', a: 2, b: 0 },
    { field: 'cells[4]', a: 5, b: undefined },
    { field: 'constructor', a: undefined, b: 1 },
    { field: 'lives', a: -2, b: undefined },
    { field: 'score', a: 7, b: 8 },
  ]);
});

test.run();
