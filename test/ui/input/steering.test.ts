import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DOWN, LEFT, NONE, press, RIGHT, UP } from '../../../src/sim/toolkit/input.ts';
import { directionToward } from '../../../src/ui/input/directions.ts';
import { Steering } from '../../../src/ui/input/steering.ts';

const steeringFor = (seatCount, mode = 'running') =>
  new Steering(() => ({ players: [...Array(seatCount).keys()], mode }));
const frames = (steering, count, seat = 0) => Array.from({ length: count }, () => steering.read(seat));

function tap(steering, direction, player = 0) {
  steering.hold('key', player, direction);
  steering.release('key');
}

test('two taps within one frame both count, in order', () => {
  const steering = steeringFor(1);
  tap(steering, UP);
  tap(steering, LEFT);
  assert.equal(frames(steering, 3), [press(UP), press(LEFT), NONE]);
});

test('a held key is one press and then its direction, however often it is reported', () => {
  const steering = steeringFor(1);
  steering.hold('key', 0, RIGHT);
  steering.hold('key', 0, RIGHT);
  assert.equal(frames(steering, 3), [press(RIGHT), RIGHT, RIGHT]);
  steering.release('key');
  assert.is(steering.read(0), NONE);
});

test('the newest held key steers, and the older one again once it is let go', () => {
  const steering = steeringFor(1);
  steering.hold('a', 0, RIGHT);
  steering.hold('b', 0, UP);
  assert.equal(frames(steering, 3), [press(RIGHT), press(UP), UP]);
  steering.release('b');
  assert.is(steering.read(0), RIGHT);
});

test('a stick that turns presses anew, and at rest holds nothing', () => {
  const steering = steeringFor(1);
  for (const direction of [UP, UP, LEFT, NONE]) steering.hold('stick', 0, direction);
  assert.equal(frames(steering, 3), [press(UP), press(LEFT), NONE]);
});

test('every key set steers a lone seat', () => {
  const steering = steeringFor(1);
  tap(steering, DOWN, 3);
  assert.is(steering.read(0), press(DOWN));
});

test('with several seats each key set has its own, and a spare set has none', () => {
  const steering = steeringFor(2);
  tap(steering, UP, 0);
  tap(steering, DOWN, 1);
  tap(steering, LEFT, 2);
  tap(steering, LEFT, 7);
  assert.equal(frames(steering, 2, 0), [press(UP), NONE]);
  assert.equal(frames(steering, 2, 1), [press(DOWN), NONE]);
});

test('peeking shows the next input without using it up', () => {
  const steering = steeringFor(1);
  tap(steering, UP);
  assert.equal([steering.peek(0), steering.read(0), steering.peek(0)], [press(UP), press(UP), NONE]);
});

test('only the last tap of a countdown is kept', () => {
  const steering = steeringFor(1, 'starting');
  for (const direction of [UP, LEFT, DOWN]) tap(steering, direction);
  assert.equal(frames(steering, 2), [press(DOWN), NONE]);
});

test('taps in a pause are dropped, and the last one of its countdown waits for play to resume', () => {
  const situation = { players: [0], mode: 'paused' };
  const steering = new Steering(() => situation);
  tap(steering, UP);
  situation.mode = 'running';
  assert.is(steering.read(0), NONE);
  situation.mode = 'resuming';
  for (const direction of [LEFT, DOWN]) tap(steering, direction);
  assert.equal(frames(steering, 2), [NONE, NONE]);
  situation.mode = 'running';
  assert.equal(frames(steering, 2), [press(DOWN), NONE]);
});

test('a stall keeps only the newest few taps', () => {
  const steering = steeringFor(1);
  for (let i = 0; i < 100; i++) tap(steering, UP);
  tap(steering, LEFT);
  assert.equal(frames(steering, 5), [press(UP), press(UP), press(UP), press(LEFT), NONE]);
});

test('a reset lets go of everything', () => {
  const steering = steeringFor(1);
  steering.hold('key', 0, UP);
  steering.reset();
  assert.is(steering.read(0), NONE);
});

test('a stick or finger points along its longer axis, once out of the dead zone', () => {
  const aims = [
    [9, -9],
    [30, 12],
    [-30, 29],
    [5, 11],
    [-5, -11],
  ];
  assert.equal(
    aims.map(([x, y]) => directionToward(x, y, 10)),
    [NONE, RIGHT, LEFT, DOWN, UP],
  );
});

test.run();
