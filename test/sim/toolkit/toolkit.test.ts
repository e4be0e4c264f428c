import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FRAMES_PER_SECOND, MAX_INPUT } from '../../../src/lockstep/limits.ts';
import { BLUE, COLOURS, GREEN, hunterOf, preyOf, RED } from '../../../src/sim/toolkit/colours.ts';
import {
  cellAt,
  cellCount,
  distance,
  neighbour,
  NO_CELL,
  wrappedNeighbour,
  xOf,
  yOf,
} from '../../../src/sim/toolkit/grid.ts';
import {
  directionOf,
  DIRECTIONS,
  DOWN,
  DX,
  DY,
  isPress,
  LEFT,
  NONE,
  opposite,
  press,
  RIGHT,
  UP,
} from '../../../src/sim/toolkit/input.ts';
import { divide, SECOND } from '../../../src/sim/toolkit/integers.ts';

test('red eats blue, blue eats green, green eats red', () => {
  assert.equal([RED, BLUE, GREEN].map(preyOf), [BLUE, GREEN, RED]);
  for (const colour of COLOURS) assert.is(hunterOf(preyOf(colour)), colour);
});

test('inputs have the values that replays store', () => {
  assert.equal([NONE, UP, RIGHT, DOWN, LEFT, press(UP), press(LEFT)], [0, 1, 2, 3, 4, 9, 12]);
});

test('any input reads as a direction or none, and only a direction can be pressed', () => {
  for (let input = 0; input <= MAX_INPUT; input++) {
    assert.ok([NONE, ...DIRECTIONS].includes(directionOf(input)));
    if (directionOf(input) === NONE) assert.not(isPress(input));
  }
  for (const way of DIRECTIONS) {
    assert.equal(
      [directionOf(way), isPress(way), directionOf(press(way)), isPress(press(way))],
      [way, false, way, true],
    );
  }
});

test('opposite directions', () => {
  assert.equal([NONE, UP, RIGHT, DOWN, LEFT].map(opposite), [NONE, DOWN, LEFT, UP, RIGHT]);
});

test('division rounds toward zero and never gives -0', () => {
  assert.equal([divide(7, 2), divide(-7, 2), divide(2 ** 31 - 2, 2 ** 31 - 1)], [3, -3, 0]);
  assert.ok(Object.is(divide(-1, 2), 0));
});

test("the games' second is the engine's", () => {
  assert.is(SECOND, FRAMES_PER_SECOND);
});

test('neighbours agree with coordinates on every cell of wide, tall and thin boards', () => {
  for (const grid of [
    { width: 5, height: 3 },
    { width: 2, height: 7 },
    { width: 1, height: 1 },
  ]) {
    for (let cell = 0; cell < cellCount(grid); cell++) {
      assert.is(cellAt(grid, xOf(grid, cell), yOf(grid, cell)), cell);
      for (const direction of [NONE, ...DIRECTIONS]) {
        const [x, y] = [xOf(grid, cell) + DX[direction], yOf(grid, cell) + DY[direction]];
        const wrapped = cellAt(grid, (x + grid.width) % grid.width, (y + grid.height) % grid.height);
        const inside = x >= 0 && y >= 0 && x < grid.width && y < grid.height;
        assert.is(neighbour(grid, cell, direction), inside ? wrapped : NO_CELL);
        assert.is(wrappedNeighbour(grid, cell, direction), wrapped);
      }
    }
  }
});

test('distance counts side steps and does not wrap', () => {
  const grid = { width: 5, height: 3 };
  assert.is(distance(grid, cellAt(grid, 4, 0), cellAt(grid, 0, 2)), 6);
});

test.run();
