import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatHash } from '../../../src/lockstep/hash.ts';
import { checkReplay } from '../../../src/lockstep/replay/check.ts';
import { makeReplay, parseReplay } from '../../../src/lockstep/replay/file.ts';
import { recordBots } from '../../../src/lockstep/replay/record.ts';
import { applyFrame, startSimulation } from '../../../src/lockstep/simulation.ts';
import { compareStates } from '../../../src/lockstep/state.ts';
import { chromaSnake } from '../../../src/sim/chroma-snake/index.ts';
import { games } from '../../../src/sim/games.ts';
import { edited, recordTally, tally, tallyWith, withInput } from '../../support/tally-game.ts';

const clean = recordTally();
const faultOf = (game, options = {}, text = makeReplay(clean)) =>
  checkReplay(parseReplay(text, [game]), options).fault;

/** Records with the faulty game, as its author would, and checks that replay with and without the sync test. */
function catches(game, frame, field) {
  const text = makeReplay(recordTally({ game }));
  const exact = faultOf(game, { syncTest: true }, text);
  assert.equal([exact.kind, exact.firstBadFrame, exact.field], ['unrepeatable', frame, field]);
  assert.match(exact.message, `frame ${frame}`);
  assert.match(exact.message, field);
  return faultOf(game, {}, text);
}

const randomWord = () => (Math.random() * 2 ** 32) | 0;

test('a planted Math.random is caught on its frame', () => {
  const plain = catches(
    tallyWith(77, (state) => (state.total ^= randomWord())),
    77,
    'total',
  );
  assert.equal([plain.kind, plain.lastGoodFrame, plain.firstBadFrame], ['mismatch', 60, 90]);
});

test('a Math.random in the start state is caught on frame 0', () => {
  const game = { ...tally, start: (...given) => ({ ...tally.start(...given), luck: randomWord() }) };
  assert.is(catches(game, 0, 'luck').lastGoodFrame, null);
});

test('state in a variable outside the state object is caught on its frame, though the hashes hold', () => {
  let steps = 0;
  const planted = tallyWith(90, (state) => (state.shown[9] = ++steps));
  const game = { ...planted, start: (...given) => ((steps = 0), tally.start(...given)) };
  assert.is(catches(game, 90, 'shown[9]'), undefined);
});

test('state hung on the identity of the state object is caught on the frame that first reads it', () => {
  const seen = new WeakSet();
  const game = tallyWith(40, (state) => {
    if (seen.has(state)) state.total++;
    seen.add(state);
  });
  assert.is(catches(game, 41, 'total'), undefined);
});

test('a fractional value is caught on its frame, with or without the sync test', () => {
  for (const syncTest of [false, true]) {
    const fault = faultOf(
      tallyWith(101, (state) => (state.total += 0.5)),
      { syncTest },
    );
    assert.equal([fault.lastGoodFrame, fault.firstBadFrame, fault.field], [90, 101, 'total']);
    assert.match(
      fault.message,
      /^On frame 101 the state field "total" holds \d+\.5, which is not an int32\.$/,
    );
  }
});

test('a computer player that rolls dice or writes to the state is caught on its frame', () => {
  let calls = 0;
  const fickle = { ...tally, bot: (_, __, { frame }) => (frame < 12 ? 0 : ++calls & 127) };
  const meddling = { ...tally, bot: (state, _, { frame }) => (frame < 13 ? 0 : (state.shown[5] = 1)) };
  const faults = [fickle, meddling].map((game) => faultOf(game, { syncTest: true }));
  assert.equal(
    faults.map(({ firstBadFrame, field }) => [firstBadFrame, field]),
    [
      [12, 'inputs[1]'],
      [13, 'shown[5]'],
    ],
  );
});

test('a game that throws is reported', () => {
  const fail = () => {
    throw new TypeError('no such cell');
  };
  assert.is(faultOf(tallyWith(33, fail)).message, 'On frame 33 the game throws TypeError: no such cell.');
  assert.is(faultOf({ ...tally, start: fail }).firstBadFrame, 0);
});

test('a mismatch gives both hashes', () => {
  const fault = faultOf(tally, {}, edited(clean, { seed: 8 }));
  assert.is(fault.expectedHash, formatHash(clean.hashAt(0)));
  assert.is(fault.actualHash, formatHash(recordTally({ seed: 8 }).hashAt(0)));
});

test('a match that now ends before its log does is a mismatch', () => {
  for (const [lengthFrames, good, bad] of [
    [70, 60, 90],
    [90, 90, 120],
    [199, 180, 200],
  ]) {
    const fault = faultOf(tally, {}, edited(clean, { settings: { seats: 2, lengthFrames } }));
    assert.equal([fault.kind, fault.lastGoodFrame, fault.firstBadFrame], ['mismatch', good, bad]);
    assert.match(fault.message, `early, on frame ${lengthFrames}`);
  }
});

function firstChangedFrame(a, b) {
  const runs = [a, b].map(({ game, setup }) => startSimulation(game, setup));
  for (let frame = 1; frame <= b.log.length; frame++) {
    [a, b].forEach(({ log }, i) => applyFrame(runs[i], log.frameAt(frame)));
    if (compareStates(runs[0].state, runs[1].state).length > 0) return frame;
  }
}

const smallSnake = { settings: chromaSnake.checkSettings({ width: 12, height: 10, seats: 2 }), seed: 3 };
for (const original of [clean, recordBots(chromaSnake, { ...smallSnake, level: 'normal', frames: 200 })]) {
  test(`one changed input of ${original.game.id} is bracketed within a second of its first effect`, () => {
    const { hashes } = JSON.parse(makeReplay(original));
    const seen = new Set();
    const change = [fc.integer({ min: 1, max: 200 }), fc.nat(1), fc.nat(15)];
    const property = fc.property(...change, (frame, seat, input) => {
      const changed = withInput(original, frame, seat, input);
      const first = firstChangedFrame(original, changed);
      const fault = faultOf(original.game, {}, edited(changed, { hashes }));
      const passing = compareStates(original.simulation.state, changed.simulation.state).length === 0;
      seen.add(first === undefined ? 'no effect' : passing ? 'passing effect' : 'lasting effect');
      if (first === undefined) return assert.is(fault, undefined);
      assert.ok(fault.lastGoodFrame < first && first <= fault.firstBadFrame);
      assert.ok(fault.firstBadFrame - fault.lastGoodFrame <= 30);
    });
    fc.assert(property, {
      seed: 5,
      numRuns: 80,
      examples: [
        [1, 0, 9],
        [30, 1, 10],
        [31, 0, 11],
        [200, 1, 12],
      ],
    });
    assert.equal([...seen].sort(), ['lasting effect', 'no effect', 'passing effect']);
  });
}

for (const game of games) {
  test(`${game.id} and its computer players pass the sync test`, () => {
    const match = { settings: game.checkSettings({}), seed: 0, level: 'hard', frames: 300 };
    assert.is(faultOf(game, { syncTest: true }, makeReplay(recordBots(game, match))), undefined);
  });
}

test.run();
