import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chromaSnake } from '../../../src/sim/chroma-snake/index.ts';
import {
  colourAt,
  FIRST_WILD,
  headCell,
  isAlive,
  isBorderWarning,
  respawnFramesLeft,
} from '../../../src/sim/chroma-snake/state.ts';
import { distance } from '../../../src/sim/toolkit/grid.ts';
import { DOWN, LEFT, NONE, press, RIGHT, UP } from '../../../src/sim/toolkit/input.ts';
import { livingSnakes, spawnableCount } from '../../support/chroma-snake.ts';
import { rules1, seeds, testBothRules } from './match.ts';

/** Green remains on all of a 5 × 5 board but the cells named. */
const greenExcept = (...free) => ({
  width: 5,
  height: 5,
  remains: seeds(25)
    .map((cell) => `${cell % 5},${Math.floor(cell / 5)}`)
    .filter((cell) => !free.includes(cell))
    .map((cell) => `${cell}G`)
    .join(' '),
});

test('S1 there are four seats, or as many as a small board holds', () => {
  const seatsOn = (width, height) => chromaSnake.checkSettings({ width, height }).seats;
  assert.equal([seatsOn(32, 24), seatsOn(10, 10), seatsOn(9, 11), seatsOn(5, 5)], [4, 4, 3, 1]);
  assert.is(chromaSnake.seatLimit(chromaSnake.checkSettings({})), 16);
});

test('S1 a board too small for its seats is refused, with the cure', () => {
  const message = 'A 7 × 7 board is too small for 2 seats; use at least 50 cells or no more than 1 seat.';
  assert.throws(
    () => chromaSnake.checkSettings({ width: 7, height: 7, seats: 2 }),
    (error) => error instanceof RangeError && error.message === message,
  );
});

testBothRules('S1 seats start as lone heads of any colour, never side by side', ({ newMatch }) => {
  const colours = new Set();
  for (const seed of seeds(30)) {
    const { state } = newMatch({ width: 20, height: 20, seats: 16 }, seed);
    assert.equal([...state.snakeLength], Array(16).fill(1));
    const heads = livingSnakes(state).map((snake) => headCell(state, snake));
    heads.forEach((a, i) => heads.slice(0, i).forEach((b) => assert.ok(distance(state, a, b) > 1)));
    colours.add(colourAt(state, heads[0]));
  }
  assert.equal([...colours].sort(), [1, 2, 3]);
});

testBothRules(
  'S9 a head may appear on every free cell not beside a head, also across the border from one',
  ({ matchFrom }) => {
    const places = seeds(40).map((seed) => {
      const board = greenExcept('0,2', '1,2', '0,1', '4,2', '1,1');
      const match = matchFrom({ ...board, seats: ['0,2R'], border: 'wrap', seed });
      match.step(NONE, NONE);
      return match.snake(1).slice(0, -1);
    });
    assert.equal([...new Set(places)].sort(), ['1,1', '4,2']);
  },
);

test('S9 wild heads start at one a second per 1,000 cells, irregularly, and the rate doubles in 45 s (rules 1)', () => {
  const spawnFrames = (firstFrame) =>
    seeds(40).map((seed) => {
      const match = rules1.matchFrom({ width: 100, height: 100, seed }, { wildPerMinute: 60 });
      match.state.frame = firstFrame;
      match.hold(60);
      return match.cuesOf('spawn').map(({ frame }) => frame);
    });
  // 40 matches of 2 s on 10,000 cells.
  for (const [seconds, expected] of [
    [0, 800],
    [45, 1600],
    [135, 6400],
  ]) {
    const count = spawnFrames(seconds * 30).flat().length;
    assert.ok(Math.abs(count / expected - 1) < 0.1, `${count} heads at ${seconds} s`);
  }
  const [frames] = spawnFrames(0);
  assert.ok(new Set(frames.slice(1).map((frame, i) => frame - frames[i])).size > 3);
});

test('S9 the rate does not overflow, however long the match (rules 1)', () => {
  const match = rules1.matchFrom(
    { width: 128, height: 128 },
    { wildPerMinute: 6000, wildDoublingSeconds: 1 },
  );
  match.state.frame = 6 * 3600 * 30 - 2;
  match.step();
  assert.is(spawnableCount(match.state), 0);
});

testBothRules('S10 the border changes every 20 s to another mode, announced 3 s ahead', ({ newMatch }) => {
  const match = newMatch({ wildPerMinute: 1, wildDoublingSeconds: 600 });
  const modes = [match.state.border];
  for (let change = 1; change <= 12; change++) {
    match.hold(509);
    assert.not(isBorderWarning(match.state));
    match.step();
    assert.ok(isBorderWarning(match.state));
    const { value, frame } = match.cuesOf('border-warning').at(-1);
    assert.is(frame, change * 600 - 90);
    match.hold(89);
    assert.is(match.state.border, modes.at(-1));
    match.step();
    assert.equal(match.cuesOf('border-change').at(-1), { kind: 'border-change', value, frame: change * 600 });
    assert.is(match.state.border, value);
    assert.is.not(value, modes.at(-1));
    modes.push(value);
  }
  assert.is(new Set(modes).size, 3);
});

testBothRules('S10 a press on the frame of a change meets the mode that was on show', ({ matchFrom }) => {
  const match = matchFrom({ seats: ['0,0R'], border: 'wrap' });
  Object.assign(match.state, { nextBorder: 1, borderFramesLeft: 1 });
  match.step(press(LEFT));
  assert.equal([match.snake(), match.state.border], ['11,0R', 1]);
});

testBothRules('S11 a latecomer gets a head and a score', ({ newMatch }) => {
  const match = newMatch({ seats: 1, measure: 'peak' });
  match.hold(100);
  match.step(NONE, NONE, NONE);
  assert.equal([...match.state.snakeLength.slice(1, 4)], [1, 1, 0]);
  assert.equal(match.scores(), [1, 1, 1]);
});

testBothRules(
  'S11 a dead player comes back on a fresh press, 2 s after dying and no sooner',
  ({ matchFrom }) => {
    const match = matchFrom({ seats: ['0,0R'], border: 'poison' });
    match.step(press(UP));
    assert.is(respawnFramesLeft(match.state, 0), 60);
    match.hold(59, press(UP));
    assert.not(isAlive(match.state, 0));
    match.step(press(UP));
    assert.ok(isAlive(match.state, 0));
  },
);

testBothRules('S11 a held key brings nobody back', ({ matchFrom }) => {
  const match = matchFrom({ seats: ['0,0R'], border: 'poison' });
  match.hold(200, UP);
  assert.not(isAlive(match.state, 0));
  assert.is(respawnFramesLeft(match.state, 0), 0);
});

testBothRules(
  'S11 neither the press that brings a player back, nor taps and gliding from before, move the head',
  ({ matchFrom }) => {
    const match = matchFrom({ seats: ['0,1R'], border: 'poison' }, { glide: true });
    for (const direction of [UP, UP, DOWN, DOWN]) match.step(press(direction));
    match.hold(60);
    match.step(press(RIGHT));
    const head = match.snake();
    assert.ok(head);
    match.hold(4, RIGHT);
    match.hold(30);
    assert.is(match.snake(), head);
  },
);

test('S11 players get the last cell before wild heads do (rules 1)', () => {
  for (const seats of [[], ['']]) {
    const match = rules1.matchFrom({ ...greenExcept('2,2'), seats }, { wildPerMinute: 1_800_000 });
    match.step(press(UP));
    assert.match(match.snake(0), /^2,2/);
    assert.not(isAlive(match.state, FIRST_WILD));
  }
});

testBothRules('S11 a latecomer who finds no room has a seat, and the match ends', ({ matchFrom }) => {
  const match = matchFrom(greenExcept('2,2'), { measure: 'peak' });
  match.step(NONE, NONE);
  assert.equal(match.scores(), [1, 0]);
  assert.equal(match.outcome(), { winners: [0] });
});

testBothRules('S12 the match ends with the first frame that leaves no room', ({ matchFrom }) => {
  const match = matchFrom({ ...greenExcept('0,0', '1,0', '2,0'), seats: ['0,0R'] });
  match.step();
  assert.is(match.outcome(), undefined);
  match.step(press(RIGHT));
  assert.equal(match.outcome(), { winners: [0] });
});

for (const [name, seats, wild, winners] of [
  ['the longest wins', ['0,0R', '0,1R 1,1R'], ['0,2R'], [1]],
  ['equal lengths share', ['0,0R 1,0R', '0,1R', '0,2R 1,2R'], [], [0, 2]],
  ['a seat shares with a wild snake as long', ['0,0R 1,0R'], ['0,1R 1,1R'], [0]],
  ['a longer wild snake leaves no seat the winner', ['0,0R'], ['0,1R 1,1R'], []],
]) {
  testBothRules(`S12 ${name}`, ({ matchFrom }) => {
    for (const measure of ['peak', 'final']) {
      const free = [...seats, ...wild].join(' ').match(/\d,\d/g);
      const match = matchFrom({ ...greenExcept(...free), seats, wild }, { measure });
      match.step();
      assert.equal(match.outcome(), { winners });
    }
  });
}

testBothRules(
  'S12 peak remembers the length of the dead, seat or wild, and final does not',
  ({ matchFrom }) => {
    const victim = '1,0B 2,0B 3,0B';
    for (const [position, measure, winners] of [
      [{ seats: ['0,0R', victim] }, 'peak', [1]],
      [{ seats: ['0,0R', victim] }, 'final', [0]],
      [{ seats: ['0,0R'], wild: [victim] }, 'peak', []],
      [{ seats: ['0,0R'], wild: [victim] }, 'final', [0]],
    ]) {
      const match = matchFrom({ ...greenExcept('0,0', '1,0', '2,0', '3,0'), ...position }, { measure });
      match.step(press(RIGHT));
      assert.equal(match.outcome(), { winners });
    }
  },
);

test.run();
