import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { classicSnakeRules1 as classicSnake } from '../../../src/sim/classic-snake/index.ts';
import { laySnake } from '../../../src/sim/classic-snake/entering.ts';
import { appleCells, emptyState, holdsSnake, segmentsOf } from '../../../src/sim/classic-snake/state.ts';
import { cellCount, distance } from '../../../src/sim/toolkit/grid.ts';
import { DOWN, LEFT, press, RIGHT, UP } from '../../../src/sim/toolkit/input.ts';
import { directionNamed, formatCells, parseCells } from '../../scenarios/classic-snake.ts';

function driver(settings, state = classicSnake.start(settings, 1)) {
  const cues = [];
  return {
    state,
    cues,
    frame: (...inputs) => classicSnake.step(state, inputs, settings, (cue) => cues.push(cue)),
    wait(frames) {
      while (frames-- > 0) this.frame();
    },
    snake: (seat = 0) => formatCells(settings, segmentsOf(state, settings, seat)),
    outcome: () => classicSnake.outcome(state, settings),
  };
}

const started = (given = {}) => driver(classicSnake.checkSettings(given));

/** Snakes are `heading: cells`, and move on every frame. */
function position(snakes, apples, given = {}) {
  const size = { width: 9, height: 9, moveFrames: 1 };
  const settings = classicSnake.checkSettings({ ...size, seats: snakes.length, ...given });
  const state = emptyState(settings, 1);
  snakes.forEach((snake, seat) => {
    const [heading, cells] = snake.split(': ');
    laySnake(state, settings, seat, parseCells(settings, cells), directionNamed(heading));
  });
  state.apples.set(parseCells(settings, apples));
  return driver(settings, state);
}

test('C1: a solo snake of three starts in the centre, heading right, with one apple', () => {
  const game = started();
  assert.is(game.snake(), '15,15 14,15 13,15');
  assert.is(appleCells(game.state).length, 1);
  game.wait(3);
  assert.is(game.snake(), '15,15 14,15 13,15');
  game.wait(1);
  assert.is(game.snake(), '16,15 15,15 14,15');
});

test('C2: two turns within one move both count, and a third does not', () => {
  const game = started();
  for (const direction of [UP, LEFT, DOWN]) game.frame(press(direction));
  game.wait(9);
  assert.is(game.snake(), '13,14 14,14 15,14');
});

test('C2: a reverse, a repeat and a held key take no place among the waiting turns', () => {
  const game = started({ moveFrames: 6 });
  for (const input of [press(LEFT), press(RIGHT), DOWN, press(UP), press(DOWN), press(LEFT)])
    game.frame(input);
  game.wait(6);
  assert.is(game.snake(), '14,14 15,14 15,15');
});

test('C2: a solo game has no time limit', () => {
  const game = started({ matchSeconds: 10, moveFrames: 30 });
  for (let frame = 0; frame < 400; frame++) {
    game.frame();
    assert.is(game.outcome(), undefined);
  }
});

test('C3: the next apple can appear on every free cell, and on no other', () => {
  const settings = classicSnake.checkSettings({ width: 5, height: 5 });
  const seen = new Set(
    Array.from({ length: 300 }, (_, seed) => classicSnake.start(settings, seed).apples[0]),
  );
  assert.is(seen.size, 22);
  for (const cell of parseCells(settings, '0,2 1,2 2,2')) assert.not(seen.has(cell));
});

test('C4: a solo crash has no winner, and leaves the snake on show', () => {
  const game = position(['right: 7,0 6,0 5,0'], '8,0');
  game.wait(2);
  assert.equal(game.cues, [
    { kind: 'apple', seat: 0, cell: 8, value: 10 },
    { kind: 'death', seat: 0, cell: 8, value: 0, cause: 'wall' },
  ]);
  assert.equal(game.outcome(), { winners: [] });
  assert.is(game.snake(), '8,0 7,0 6,0 5,0');
});

test('C7: snakes start on evenly spaced rows at alternate sides, with an apple for every two', () => {
  const game = started({ seats: 3, moveFrames: 1 });
  assert.equal([0, 1, 2].map(game.snake), ['2,5 1,5 0,5', '27,15 28,15 29,15', '2,25 1,25 0,25']);
  assert.is(appleCells(game.state).length, 2);
  game.frame();
  assert.match(game.snake(1), /^26,15 /);
});

test('C7: each seat needs two rows', () => {
  assert.is(classicSnake.seatLimit(classicSnake.checkSettings({ height: 5 })), 2);
  assert.is(classicSnake.seatLimit(classicSnake.checkSettings({})), 8);
  assert.throws(() => classicSnake.checkSettings({ seats: 3, height: 5 }), /raise the height to 6/);
});

const MEETINGS = [
  [
    'heads that enter one cell both crash, and the apple stays',
    ['right: 3,4 2,4 1,4', 'left: 5,4 6,4 7,4'],
    '4,4',
    [1, 1],
    [0, 0],
  ],
  ['heads that swap cells both crash', ['right: 3,4 2,4 1,4', 'left: 4,4 5,4 6,4'], '0,0', [1, 1], [0, 0]],
  [
    "the cell that another's tail leaves is safe",
    ['right: 3,4 2,4 1,4', 'up: 4,2 4,3 4,4'],
    '0,0',
    [0, 0],
    [0, 0],
  ],
  ['the tail of a snake that eats stays', ['right: 3,4 2,4 1,4', 'up: 4,2 4,3 4,4'], '4,1', [1, 0], [0, 10]],
  [
    'a body still kills on the move on which it crashes',
    ['right: 3,1 2,1 1,1', 'up: 4,0 4,1 4,2'],
    '0,0',
    [1, 1],
    [0, 0],
  ],
  ["a crashing snake's tail still leaves", ['right: 3,2 2,2 1,2', 'up: 4,0 4,1 4,2'], '0,0', [0, 1], [0, 0]],
];
for (const [name, snakes, apple, crashed, scores] of MEETINGS) {
  test(`C7: ${name}, in either order of seats`, () => {
    for (const order of [(list) => list, (list) => list.toReversed()]) {
      const game = position(order(snakes), apple);
      game.frame();
      assert.equal([...game.state.crashed], order(crashed));
      assert.equal([...game.state.scores], order(scores));
      order(crashed).forEach((gone, seat) => assert.is(game.snake(seat) === '', gone === 1));
    }
  });
}

function framesToEnd(game) {
  while (!game.outcome()) game.frame();
  return game.state.clock;
}

test('C7: play ends a set time after one snake is left, and the highest score wins even if it crashed', () => {
  const snakes = ['up: 0,1 0,2 0,3', 'right: 2,8 1,8 0,8'];
  const game = position(snakes, '0,0', { width: 128, lastSnakeSeconds: 1 });
  assert.is(framesToEnd(game), 2 + 30);
  assert.equal(game.outcome(), { winners: [0] });
});

test('C7: play ends at the time limit, and equal scores share the win', () => {
  const snakes = ['right: 2,1 1,1 0,1', 'right: 2,8 1,8 0,8'];
  const game = position(snakes, '0,0', { width: 128, moveFrames: 4, matchSeconds: 10 });
  assert.is(framesToEnd(game), 300);
  assert.equal(game.outcome(), { winners: [0, 1] });
});

test('whatever is pressed, snakes stay in one piece and share no cell with each other or an apple', () => {
  const inputs = fc.array(fc.array(fc.nat(127), { minLength: 4, maxLength: 4 }), { minLength: 60 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 4 }), fc.nat(), inputs, (seats, seed, frames) => {
      const settings = classicSnake.checkSettings({ seats, width: 6, height: 8, moveFrames: 1 });
      const { state, frame, outcome } = driver(settings, classicSnake.start(settings, seed));
      for (const pressed of frames) {
        if (outcome()) break;
        // Mostly the computer steers, or every snake would crash before it met anything.
        const steer = (seat) => classicSnake.bot(state, settings, { seat, level: 'easy', seed, frame: 0 });
        frame(...pressed.slice(0, seats).map((input, seat) => (input < 24 ? input : steer(seat))));
        const snakes = Array.from(state.heads, (_, seat) => segmentsOf(state, settings, seat));
        snakes.forEach((cells, seat) => {
          if (cells.length === 0) return;
          assert.is(cells[0], state.heads[seat]);
          assert.is(cells.length, 3 + state.scores[seat] / 10);
          assert.ok(cells.slice(1).every((cell, index) => distance(settings, cell, cells[index]) === 1));
        });
        const covered = [...Array(cellCount(settings)).keys()].filter((cell) => holdsSnake(state, cell));
        assert.equal(
          covered,
          snakes.flat().sort((a, b) => a - b),
        );
        assert.is(new Set([...covered, ...appleCells(state)]).size, covered.length + state.apples.length);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.run();
