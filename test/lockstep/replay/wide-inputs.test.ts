import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inputMask } from '../../../src/lockstep/input.ts';
import { checkReplay } from '../../../src/lockstep/replay/check.ts';
import { compareSides } from '../../../src/lockstep/replay/compare-sides.ts';
import { makeReplay, parseReplay } from '../../../src/lockstep/replay/file.ts';
import { recordBots } from '../../../src/lockstep/replay/record.ts';
import { composeFrame } from '../../../src/lockstep/simulation.ts';
import { edited, tally, withInput } from '../../support/tally-game.ts';

/** Every bit of every input shows in the state. */
function gameOf(inputBits) {
  const game = {
    ...tally,
    inputBits,
    step(state, inputs) {
      state.frame++;
      state.shown.set(inputs);
    },
    bot: (_, __, { frame, seat }) =>
      (frame === 1 ? -1 : Math.imul(frame + 977 * seat, 0x9e3779b1)) & inputMask(game),
  };
  return game;
}

const record = (game, lengthFrames = 40) =>
  recordBots(game, { settings: { seats: 3, lengthFrames }, seed: 1, level: 'normal' });

test('inputs of every width come back from a replay, which is format 1 up to 7 bits', () => {
  for (let bits = 1; bits <= 31; bits++) {
    const game = gameOf(bits);
    const recording = record(game, 1810);
    const text = makeReplay(recording);
    const { format, inputBits } = JSON.parse(text);
    assert.equal([format, inputBits], bits <= 7 ? [1, undefined] : [2, bits]);
    const replay = parseReplay(text, [game]);
    assert.equal(replay.frameAt(1).inputs, Array(3).fill(2 ** bits - 1));
    assert.equal(replay.frameAt(1810), recording.log.frameAt(1810));
    assert.ok(checkReplay(replay).ok, `${bits} bits`);
  }
});

test('a game that widens its inputs still plays its replays, and one that narrows them refuses what it cannot take', () => {
  assert.ok(checkReplay(parseReplay(makeReplay(record(gameOf(7))), [gameOf(20)])).ok);
  assert.throws(() => checkReplay(parseReplay(makeReplay(record(gameOf(20))), [gameOf(12)])), /over 4095/);
});

test('format 2 needs a width that fits its log', () => {
  const game = gameOf(12);
  const open = (inputBits) => checkReplay(parseReplay(edited(record(game), { inputBits }), [game]));
  assert.throws(() => open(undefined), /"inputBits" is missing/);
  assert.throws(() => open(32), /over the limit of 31/);
  assert.throws(() => open(17), /does not fit/);
});

test('a width outside 1 to 31 is named', () => {
  for (const bits of [0, 32, 7.5, '8'])
    assert.throws(() => record(gameOf(bits)), /inputBits .+; use 1 to 31/);
});

test("a computer's move outside the range is masked before the game steps on it", () => {
  const { simulation } = record(tally, 1);
  const game = { ...tally, bot: (_, __, { seat }) => [300, 5, undefined][seat] };
  const told = [];
  const { inputs } = composeFrame({ ...simulation, game }, [], [], (...bad) => told.push(bad));
  assert.equal([inputs, told], [[44, 5, 0], [[0, 300]]]);
});

test('a wide input that came a frame late is found from the hash that it gave', () => {
  const game = gameOf(31);
  const own = record(game);
  const late = own.log.inputAt(19, 1);
  const sides = [own, withInput(own, 20, 1, late)].map((each) => ({ hash: each.hashAt(20), state: null }));
  const [inputs] = compareSides({
    desync: { frame: 20, sides },
    replay: parseReplay(makeReplay(own), [game]),
  });
  assert.equal(inputs.differences, [{ field: 'inputs[1]', a: own.log.inputAt(20, 1), b: late }]);
});

test.run();
