import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FIRST_WILD, framesSinceMove, headCell, isAlive } from '../../../src/sim/chroma-snake/state.ts';
import { cellAt, NO_CELL } from '../../../src/sim/toolkit/grid.ts';
import { DOWN, LEFT, NONE, press, RIGHT, UP } from '../../../src/sim/toolkit/input.ts';
import { seeds, testBothRules } from './match.ts';

/** Each place that the snake comes to, with the frame on which it does. */
function trail(match, inputs, frames = 14) {
  const places = [];
  for (let frame = 1; frame <= frames; frame++) {
    const before = match.snake();
    match.step(inputs[frame - 1] ?? NONE);
    if (match.snake() !== before) places.push(`${frame}: ${match.snake()}`);
  }
  return places;
}

const [up, right, down, left] = [UP, RIGHT, DOWN, LEFT].map(press);
const lone = { seats: ['5,5R'] };
const pair = { seats: ['5,5R 4,5R'] };

for (const [name, position, settings, inputs, expected] of [
  ['S2 no key, no move', lone, {}, [], []],
  ['S2 a tap moves at once, and once', lone, {}, [up, UP, UP], ['1: 5,4R']],
  [
    'S2 a held key repeats every third frame',
    lone,
    {},
    [up, ...Array(7).fill(UP)],
    ['1: 5,4R', '4: 5,3R', '7: 5,2R'],
  ],
  ['S2 moveFrames sets that rate', lone, { moveFrames: 5 }, Array(8).fill(UP), ['1: 5,4R', '6: 5,3R']],
  ['S2 two faster taps wait their turn', lone, {}, [up, left, down], ['1: 5,4R', '4: 4,4R', '7: 4,5R']],
  ['S2 a third is lost', lone, { moveFrames: 4 }, [up, left, down, down], ['1: 5,4R', '5: 4,4R', '9: 4,5R']],
  [
    'S2 a tap takes the place that is freed on its frame',
    lone,
    {},
    [up, up, up, left],
    ['1: 5,4R', '4: 5,3R', '7: 5,2R', '10: 4,2R'],
  ],
  ['S2 a waiting tap comes before the held key', lone, {}, [up, left, DOWN, DOWN], ['1: 5,4R', '4: 4,4R']],
  ['S3 an ignored press costs no time', pair, {}, [left, up], ['2: 5,4R 5,5R']],
  [
    'S3 an ignored tap lets the next one through',
    pair,
    {},
    [right, left, up],
    ['1: 6,5R 5,5R', '4: 6,4R 6,5R'],
  ],
  ['S3 two taps turn a snake round', pair, {}, [up, left], ['1: 5,4R 5,5R', '4: 4,4R 5,4R']],
  ['S2 gliding waits for a first direction', lone, { glide: true }, [], []],
  [
    'S2 gliding repeats the last direction',
    { seats: ['5,3R'] },
    { glide: true },
    [up],
    ['1: 5,2R', '4: 5,1R', '7: 5,0R'],
  ],
  [
    'S3 gliding goes on through a press at the neck',
    { seats: ['9,5R 8,5R'] },
    { glide: true },
    [right, left, LEFT, LEFT],
    ['1: 10,5R 9,5R', '4: 11,5R 10,5R'],
  ],
  [
    'S6 a key held against poison costs a segment a move',
    { seats: ['5,5R 4,5R 3,5R'], remains: '6,5R' },
    {},
    Array(9).fill(RIGHT),
    ['1: 5,5R 4,5R', '4: 5,5R', '7: '],
  ],
]) {
  testBothRules(name, ({ matchFrom }) =>
    assert.equal(trail(matchFrom(position, settings), inputs), expected),
  );
}

testBothRules('S2 the order of moves favours no seat', ({ matchFrom }) => {
  // Four red heads press toward one blue cell. The first eats it, and so poisons the rest.
  const firsts = [0, 0, 0, 0];
  for (const seed of seeds(2000)) {
    const match = matchFrom({ seats: ['5,4R', '6,5R', '5,6R', '4,5R'], remains: '5,5B', seed });
    match.step(down, left, up, right);
    assert.is(match.cuesOf('death').length, 3);
    firsts[match.cuesOf('bite')[0].seat]++;
  }
  // 500 each, give or take four standard deviations.
  assert.ok(
    firsts.every((count) => Math.abs(count - 500) < 78),
    `${firsts}`,
  );
});

testBothRules('S2 a snake that is eaten earlier in the frame does not move', ({ matchFrom }) => {
  const results = seeds(20).map((seed) => {
    const match = matchFrom({ seats: ['4,5R', '5,5B'], seed });
    match.step(right, up);
    return `${match.snake(0)} / ${match.snake(1)}`;
  });
  assert.equal([...new Set(results)].sort(), ['5,5R / 5,4B', '5,5R 4,5R / ']);
});

testBothRules('S9 a wild snake moves three times a second, every way but back', ({ matchFrom }) => {
  const ways = new Set();
  for (const seed of seeds(40)) {
    const match = matchFrom({ wild: ['5,5R 4,5R'], seed });
    match.hold(9);
    assert.is(match.snake(FIRST_WILD), '5,5R 4,5R');
    match.step();
    ways.add(match.snake(FIRST_WILD));
    match.hold(9);
    assert.is(framesSinceMove(match.state, FIRST_WILD), 9);
    match.step();
    assert.is(framesSinceMove(match.state, FIRST_WILD), 0);
  }
  assert.equal([...ways].sort(), ['5,4R 5,5R', '5,6R 5,5R', '6,5R 5,5R']);
});

testBothRules('S9 a wild snake avoids poison, and waits if there is nothing else', ({ matchFrom }) => {
  for (const seed of seeds(20)) {
    const oneWay = matchFrom({ wild: ['0,0R'], remains: '1,0R 0,1B', border: 'poison', seed });
    oneWay.hold(10);
    assert.is(oneWay.snake(FIRST_WILD), '0,1R 0,0R');
  }
  const noWay = matchFrom({ wild: ['0,0R'], remains: '1,0R 0,1R', border: 'poison' });
  noWay.hold(100);
  assert.ok(isAlive(noWay.state, FIRST_WILD));
  assert.is(headCell(noWay.state, FIRST_WILD), 0);
});

testBothRules('a move notes its heading and the cell that the tail left, for painters', ({ matchFrom }) => {
  const { state, step, hold } = matchFrom({ ...pair, remains: '5,3B' });
  step(up);
  assert.equal([state.snakeHeading[0], state.snakeVacated[0]], [UP, cellAt(state, 4, 5)]);
  hold(3, UP);
  assert.is(state.snakeVacated[0], NO_CELL);
});

for (const [name, position, expected] of [
  [
    'a bite',
    { seats: ['0,0R', '2,0B 1,0B 1,1B'] },
    [
      ['bite', 0, 1, 3],
      ['cut', 1, 1, 2],
    ],
  ],
  [
    'an eaten head',
    { seats: ['0,0R', '1,0B'] },
    [
      ['bite', 0, 1, 3],
      ['cut', 1, 1, 1],
      ['death', 1, 1, 3],
    ],
  ],
  [
    'an eaten wild head',
    { seats: ['0,0R'], wild: ['1,0B'] },
    [
      ['bite', 0, 1, 3],
      ['cut', undefined, 1, 1],
    ],
  ],
  [
    'poison',
    { seats: ['0,0R'], remains: '1,0R' },
    [
      ['poison', 0, 0, 1],
      ['death', 0, 0, 1],
    ],
  ],
  ['crawling', { seats: ['0,0R'], remains: '1,0G' }, [['recolour', 0, 1, 2]]],
  ['a plain move', { seats: ['0,0R'] }, []],
]) {
  testBothRules(`the cues of ${name}`, ({ matchFrom }) => {
    const match = matchFrom(position, { measure: 'peak' });
    match.step(right);
    assert.equal(
      match.cues.map(({ kind, seat, cell, value }) => [kind, seat, cell, value]),
      expected,
    );
  });
}

test.run();
