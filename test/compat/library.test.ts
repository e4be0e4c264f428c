// The built package, used as the first release's guide uses it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as arcade from 'lockstep-arcade';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { RELEASED } from './folder.ts';
import { coinDash } from './released/coin-dash.mjs';

const read = (file) => readFileSync(join(RELEASED, file), 'utf8');

test('every released value is exported', () => {
  const names = /^export \{ (.+) \};$/m.exec(read('index.d.ts'))[1].split(', ');
  assert.is(names.length, 14);
  for (const name of names) assert.type(arcade[name], 'function', name);
});

test('chance gives the same numbers', () => {
  const words = arcade.seedRandom(7);
  const draws = [[...words], arcade.randomBelow(words, 1000), arcade.shuffle(words, [1, 2, 3, 4, 5])];
  assert.equal(
    [...draws, arcade.noise(1, 2, 3), arcade.noise(1, 2, 3, 4)],
    [[-1289506891, 2113618563, 1184500822, -1427177402], 52, [3, 5, 1, 2, 4], 137419113, 124648619],
  );
});

test('readSettings fills in defaults and refuses with a RangeError', () => {
  assert.equal(coinDash.checkSettings({ goal: 3 }), { seats: 2, goal: 3 });
  for (const given of [{ goal: 0 }, { gaol: 3 }]) {
    assert.throws(
      () => coinDash.checkSettings(given),
      (error) => error instanceof RangeError,
    );
  }
});

test('a released replay is parsed and checked', () => {
  const replay = arcade.parseReplay(read('files/coin-dash.json'), [coinDash]);
  assert.equal([replay.game.id, replay.frames, replay.setup.seed], ['coin-dash', 402, 1]);
  assert.equal(
    [replay.hashAt(402), replay.hashedFrameBefore(45), replay.hashedFrameAfter(45)],
    [0x4349a9f2, 30, 60],
  );
  assert.is(replay.frameAt(1).inputs.length, 2);
  const shown = [];
  const { ok, hash, outcome } = arcade.checkReplay(replay, {
    syncTest: true,
    onProgress: (frame) => shown.push(frame),
  });
  assert.equal([ok, hash, outcome.winners.length, shown], [true, '4349a9f2', 1, [256]]);
  assert.throws(
    () => arcade.parseReplay('{', [coinDash]),
    (error) => error instanceof arcade.ReplayError,
  );
});

test('simulateNetwork plays Coin Dash, and fails a game that desyncs', () => {
  const options = { game: coinDash, settings: { goal: 1000 }, seed: 1 };
  const { failure, peers, spectators, counts } = arcade.simulateNetwork(options);
  assert.is(failure, undefined);
  assert.ok(peers >= 1 && spectators >= 0 && Object.values(counts).every(Number.isInteger));
  let steps = 0;
  const game = { ...coinDash, step: (state) => (state.coin = ++steps) };
  assert.type(arcade.simulateNetwork({ ...options, game }).failure, 'string');
});

test.run();
