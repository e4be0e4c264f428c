import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toPlainState } from '../../../src/lockstep/state.ts';
import { laySnake } from '../../../src/sim/classic-snake/entering.ts';
import { classicSnake, classicSnakeRules1 } from '../../../src/sim/classic-snake/index.ts';
import { appleCells, holdsSnake, segmentsOf } from '../../../src/sim/classic-snake/state.ts';
import { DOWN, LEFT, press, RIGHT, UP } from '../../../src/sim/toolkit/input.ts';
import { noise } from '../../../src/sim/toolkit/random.ts';
import { formatCells, parseCells } from '../../scenarios/classic-snake.ts';

function started(given, seed = 1, game = classicSnake) {
  const settings = game.checkSettings(given);
  const state = game.start(settings, seed);
  const cues = [];
  const step = (...inputs) =>
    game.step(state, inputs, settings, (cue) => cues.push({ ...cue, clock: state.clock }));
  return {
    settings,
    state,
    step,
    stepBots: (level) =>
      step(
        ...[...state.scores.keys()].map((seat) =>
          game.bot(state, settings, { seat, level, seed, frame: state.clock }),
        ),
      ),
    cuesOf: (kind) => cues.filter((cue) => cue.kind === kind),
    snake: (seat) => formatCells(settings, segmentsOf(state, settings, seat)),
    outcome: () => game.outcome(state, settings),
  };
}

/** Snakes are `[heading, cells]`, and move on every frame. */
function position(snakes) {
  const match = started({ seats: snakes.length, width: 12, height: 12, moveFrames: 1 });
  match.state.links.fill(0);
  match.state.apples.set(parseCells(match.settings, '11,11'));
  snakes.forEach(([heading, cells], seat) =>
    laySnake(match.state, match.settings, seat, parseCells(match.settings, cells), heading),
  );
  return match;
}

for (const given of [
  { seats: 1, width: 12, height: 12 },
  { seats: 4, matchSeconds: 60, comeBack: false },
]) {
  test(`with ${JSON.stringify(given)}, rules 2 is rules 1 on every frame`, () => {
    for (const seed of [0, 1, 2]) {
      const newer = started(given, seed);
      const older = started(
        Object.fromEntries(Object.entries(given).filter(([name]) => name !== 'comeBack')),
        seed,
        classicSnakeRules1,
      );
      while (!older.outcome()) {
        for (const match of [older, newer]) match.stepBots('easy');
        assert.is(
          JSON.stringify([toPlainState(newer.state), newer.outcome()]),
          JSON.stringify([toPlainState(older.state), older.outcome()]),
        );
      }
    }
  });
}

test('C8: a crashed snake comes back where it started, 3 s later, with no turn left over', () => {
  const match = started({ seats: 2 });
  const home = match.snake(0);
  match.step(press(UP));
  while (match.state.clock < 28) match.step();
  match.step(press(LEFT));
  match.step(press(DOWN));
  while (match.state.crashed[0] === 0) match.step();
  const crashedAt = match.state.clock;
  while (match.state.crashed[0] === 1) match.step(press(UP));
  assert.equal([match.snake(0), match.state.clock - crashedAt, match.state.firstTurns[0]], [home, 92, 0]);
});

test('C8: a crash costs a quarter of the apples, rounded down', () => {
  const left = [0, 30, 40, 110].map((score) => {
    const match = position([
      [UP, '0,0 0,1 0,2'],
      [RIGHT, '5,5 4,5 3,5'],
    ]);
    match.state.scores[0] = score;
    match.step();
    assert.is(match.cuesOf('death')[0].value, score - match.state.scores[0]);
    return match.state.scores[0];
  });
  assert.equal(left, [0, 30, 30, 90]);
});

test('C8: only the time limit ends the match, even while all are out', () => {
  const match = started({ seats: 2, lastSnakeSeconds: 0 });
  let allOut = false;
  while (!match.outcome()) {
    match.step();
    allOut ||= !match.state.crashed.includes(0);
  }
  assert.equal([allOut, match.state.clock], [true, 120 * 30]);
});

test('a crash names its cause, and who was in the way', () => {
  for (const [snakes, expected] of [
    [
      [
        [UP, '0,0 0,1 0,2'],
        [RIGHT, '5,5 4,5 3,5'],
      ],
      ['wall', undefined],
    ],
    [
      [
        [DOWN, '4,4 4,3 4,2'],
        [RIGHT, '5,5 4,5 3,5'],
      ],
      ['body', 1],
    ],
    [
      [
        [DOWN, '5,4 5,3 5,2'],
        [RIGHT, '5,5 4,5 3,5'],
      ],
      ['body', 1],
    ],
    [
      [
        [UP, '1,1 2,1 2,0 1,0 0,0'],
        [RIGHT, '5,5 4,5 3,5'],
      ],
      ['body', 0],
    ],
    [
      [
        [LEFT, '7,5 8,5 9,5'],
        [RIGHT, '5,5 4,5 3,5'],
      ],
      ['head-on', 1],
    ],
    [
      [
        [LEFT, '6,5 7,5 8,5'],
        [RIGHT, '5,5 4,5 3,5'],
      ],
      ['head-on', 1],
    ],
  ]) {
    const match = position(snakes);
    match.step();
    const [{ seat, cause, by }] = match.cuesOf('death');
    assert.equal([seat, cause, by], [0, ...expected]);
  }
});

test('C8: on any board nobody waits over 10 s, and nobody comes back onto a snake or an apple', () => {
  const boards = fc.record({
    seats: fc.integer({ min: 2, max: 8 }),
    width: fc.integer({ min: 5, max: 14 }),
    moveFrames: fc.integer({ min: 1, max: 6 }),
  });
  const property = fc.property(boards, fc.nat(), (board, seed) => {
    const match = started({ ...board, height: Math.max(5, 2 * board.seats), matchSeconds: 40 }, seed);
    const { state, settings } = match;
    while (!match.outcome()) {
      if (noise(seed, state.clock >> 4, 0) % 4 === 0) match.step();
      else match.stepBots('normal');
      const cells = [...state.lengths.keys()].flatMap((seat) => segmentsOf(state, settings, seat));
      assert.is(new Set([...cells, ...appleCells(state)]).size, cells.length + appleCells(state).length);
      assert.ok(cells.every((cell) => holdsSnake(state, cell)));
      assert.ok(state.returnAt.every((at, seat) => !state.crashed[seat] || state.clock - at <= 7 * 30));
    }
    assert.ok(match.cuesOf('spawn').length > 0);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test.run();
