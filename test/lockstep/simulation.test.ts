import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MAX_FRAMES } from '../../src/lockstep/limits.ts';
import {
  applyFrame,
  composeFrame,
  copySimulation,
  hasEnded,
  LogError,
  startSimulation,
} from '../../src/lockstep/simulation.ts';
import { addingGame, computer, frameOf, person, seatEvent, setup } from '../support/adding-game.ts';

const [pause, resume] = [{ kind: 'pause' }, { kind: 'resume' }];

function after(frames, game = addingGame) {
  const simulation = startSimulation(game, setup);
  for (const frame of frames) applyFrame(simulation, frame);
  return simulation;
}

test('the running hash that replays store never changes', () => {
  assert.equal(
    [after([]).hash, after([frameOf([1, 2]), frameOf([3, 4], pause)]).hash],
    [-129277052, 153200386],
  );
});

test('the running hash remembers a difference that the state has lost', () => {
  const [a, b] = [after([frameOf([1, 0]), frameOf([2, 0])]), after([frameOf([2, 0]), frameOf([1, 0])])];
  assert.equal(a.state, b.state);
  assert.is.not(a.hash, b.hash);
});

test('paused frames count, but the game neither steps nor cues', () => {
  const simulation = after([]);
  const cues = [];
  for (const frame of [frameOf([1, 0], pause), frameOf([2, 0]), frameOf([4, 0], resume)]) {
    applyFrame(simulation, frame, (cue) => cues.push(cue));
  }
  assert.equal([simulation.frame, simulation.state.sums[0], cues], [3, 4, [{ kind: 'step', value: 1 }]]);
});

test('a seat event hands a seat over or adds one, and leaves the setup be', () => {
  const { seats, state } = after([frameOf([0, 0, 9], seatEvent(0, computer), seatEvent(2, person))]);
  assert.equal([seats, state.sums[2]], [[computer, computer, person], 9]);
  assert.equal(setup.seats, [person, computer]);
});

for (const [name, frame, game = addingGame] of [
  ['too few inputs', frameOf([0], pause)],
  ['too many inputs', frameOf([0, 0, 0])],
  ['a seat out of turn', frameOf([0, 0, 0, 0], seatEvent(3, person))],
  ['a seat past the limit', frameOf([0, 0, 0, 0], seatEvent(2, person), seatEvent(3, person))],
  [
    'a latecomer in a game that takes none',
    frameOf([0, 0, 0], seatEvent(2, person)),
    { ...addingGame, joinsLate: false },
  ],
]) {
  test(`a frame with ${name} is refused and changes nothing`, () => {
    const simulation = after([], game);
    assert.throws(
      () => applyFrame(simulation, frame),
      (error) => error instanceof LogError,
    );
    assert.equal(simulation, after([], game));
  });
}

test('nothing follows the outcome, or the frame limit', () => {
  const won = after(Array(10).fill(frameOf([0, 100])));
  assert.equal(won.outcome, { winners: [1] });
  const long = { ...after([]), frame: MAX_FRAMES - 1 };
  assert.not(hasEnded(long));
  applyFrame(long, frameOf([0, 0]));
  for (const simulation of [won, long])
    assert.throws(() => applyFrame(simulation, frameOf([0, 0])), /after the end/);
});

test('a copy runs on without touching the original', () => {
  const original = after([frameOf([1, 2])]);
  applyFrame(copySimulation(original), frameOf([3, 4, 5], seatEvent(2, person)));
  assert.equal(original, after([frameOf([1, 2])]));
});

test("a composed frame has people's inputs and the computer's moves, by who holds each seat after its events", () => {
  const simulation = after([frameOf([0, 0])]);
  assert.equal(composeFrame(simulation, [3, 4]).inputs, [3, 26]);
  assert.equal(composeFrame(simulation, []).inputs, [0, 26]);
  assert.equal(
    composeFrame(simulation, [3, 4], [seatEvent(0, computer), seatEvent(1, person)]).inputs,
    [25, 4],
  );
});

test('a composed frame has no input in a pause, or for a seat that is new', () => {
  assert.equal(composeFrame(after([]), [3], [pause]).inputs, [0, 0]);
  assert.equal(composeFrame(after([]), [3], [seatEvent(2, computer)]).inputs, [3, 16, 0]);
});

test.run();
