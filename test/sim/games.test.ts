// What the engine relies on in every game. A new game is covered as soon as it is registered.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findGame } from '../../src/lockstep/catalog.ts';
import { BOT_LEVELS } from '../../src/lockstep/frame.ts';
import { MAX_INPUT, MAX_SEATS } from '../../src/lockstep/limits.ts';
import { copyState, hashState, toPlainState } from '../../src/lockstep/state.ts';
import { games } from '../../src/sim/games.ts';
import { noise } from '../../src/sim/toolkit/random.ts';

const seatNumbers = ({ seats }) => [...Array(seats).keys()];
const anyInputs = (settings, seed, frame) =>
  seatNumbers(settings).map((seat) => noise(seed, frame, seat) % (MAX_INPUT + 1));

const botTurn = (seed, frame, seat) => ({ seat, seed, frame, level: BOT_LEVELS[noise(seed, 0, seat) % 3] });

/** Bots keep a match going; wild presses take it where bots do not go. */
function mixedInputs(game, state, settings, seed, frame) {
  if (noise(seed, frame >> 3, MAX_SEATS) % 8 === 0) return anyInputs(settings, seed, frame);
  return seatNumbers(settings).map((seat) => game.bot(state, settings, botTurn(seed, frame, seat)));
}

/** Through JSON, so that nothing but the values survives. */
function saveAndRestore(state) {
  const saved = Object.entries(JSON.parse(JSON.stringify(toPlainState(state))));
  return Object.fromEntries(
    saved.map(([name, value]) => [name, Array.isArray(value) ? Int32Array.from(value) : value]),
  );
}

function extremesOf(spec) {
  if (spec.kind === 'integer') return [spec.min, spec.max];
  return spec.kind === 'choice' ? spec.choices : [false, true];
}

/** The settings, with as many of the seats asked for as the board holds. */
function fitSeats(game, given) {
  const fewest = game.checkSettings({ ...given, seats: game.settingSpecs.seats.min });
  return game.checkSettings({ ...given, seats: Math.min(given.seats, game.seatLimit(fewest)) });
}

function settingsFrom(game, valuesOf) {
  const fields = Object.entries(game.settingSpecs).map(([name, spec]) => [name, valuesOf(spec, name)]);
  return fc.record(Object.fromEntries(fields)).map((given) => fitSeats(game, given));
}

/** Steps a match, checking on every frame what holds whatever the inputs are. */
function playChecked(game, settings, seed, frames, inputsFor) {
  const state = game.start(Object.freeze(settings), seed);
  const fields = Object.keys(state).join();
  const checkCue = ({ kind, seat = 0, cell = 0, value = 0 }) => {
    assert.ok(
      [seat, cell, value].every(Number.isInteger) && seat >= 0 && seat < settings.seats && cell >= 0,
      kind,
    );
  };
  for (let frame = 1; frame <= frames && !game.outcome(state, settings); frame++) {
    game.step(state, inputsFor(state, frame), settings, checkCue);
    hashState(state); // Throws on anything but int32s.
    assert.is(Object.keys(state).join(), fields);
    const scores = game.scores(state, settings);
    assert.ok(scores.length === settings.seats && scores.every(Number.isInteger));
  }
  assert.ok(
    (game.outcome(state, settings)?.winners ?? []).every((seat) => seatNumbers(settings).includes(seat)),
  );
  return state;
}

test('no two games share an id and a rules version', () => {
  assert.ok(games.length > 0);
  assert.is(new Set(games.map(({ id, rules }) => `${id} ${rules}`)).size, games.length);
});

test('the newest rules take every setting that older ones did, so that remembered ones carry over', () => {
  for (const { id, settingSpecs } of games) {
    for (const [name, spec] of Object.entries(settingSpecs)) {
      if (name === 'seats') continue;
      for (const value of extremesOf(spec))
        assert.is(findGame(games, id).checkSettings({ [name]: value })[name], value);
    }
  }
});

for (const game of games) {
  const it = (name, body) => test(`${game.id} ${game.rules}: ${name}`, body);
  const extreme = settingsFrom(game, (spec) => fc.constantFrom(...extremesOf(spec)));
  const brisk = settingsFrom(game, (spec, name) => {
    if (spec.kind !== 'integer') return fc.constantFrom(...extremesOf(spec));
    return fc.integer({ min: spec.min, max: name === 'seats' ? spec.max : spec.default });
  });
  // Older rules are frozen, and share nearly all of their code with the newest.
  const share = game === findGame(games, game.id) ? 1 : 1 / 4;
  const forMatches = (settings, runs, check) => {
    const numRuns = Math.ceil(runs * share);
    fc.assert(fc.property(settings, fc.integer(), check), { seed: 1, numRuns, endOnFailure: true });
  };

  it('checked settings name every setting, and check again unchanged', () => {
    const settings = game.checkSettings({});
    assert.equal(Object.keys(settings), Object.keys(game.settingSpecs));
    assert.equal(game.checkSettings(JSON.parse(JSON.stringify(settings))), settings);
    forMatches(extreme, 30, (settings) => game.seatLimit(settings) <= MAX_SEATS);
  });

  it('a setting out of range, and a seat too many, are refused', () => {
    const refused = (given) =>
      assert.throws(
        () => game.checkSettings(given),
        (error) => error instanceof RangeError,
      );
    for (const [name, spec] of Object.entries(game.settingSpecs)) {
      for (const value of spec.kind === 'integer' ? [spec.min - 1, spec.max + 1] : ['other'])
        refused({ [name]: value });
    }
    forMatches(extreme, 30, (settings) => refused({ ...settings, seats: game.seatLimit(settings) + 1 }));
  });

  it('any input is safe, and the state holds only integers', () => {
    forMatches(brisk, 16, (settings, seed) => {
      playChecked(game, settings, seed, 600, (_, frame) => anyInputs(settings, seed, frame));
    });
  });

  it('extreme settings start and run', () => {
    forMatches(extreme, 12, (settings, seed) => {
      playChecked(game, settings, seed, 150, (state, frame) =>
        mixedInputs(game, state, settings, seed, frame),
      );
    });
  });

  it('the seed decides the match, seed 0 included', () => {
    const settings = game.checkSettings({});
    const hashes = [0, 0, 1, -1, 2 ** 31 - 1].map((seed) =>
      hashState(
        playChecked(game, settings, seed, 300, (state, frame) =>
          mixedInputs(game, state, settings, 1, frame),
        ),
      ),
    );
    assert.is(hashes[0], hashes[1]);
    assert.is(new Set(hashes).size, 4);
  });

  it('a state saved and restored on every frame continues identically, cues and all', () => {
    forMatches(brisk, 5, (settings, seed) => {
      const state = game.start(settings, seed);
      let restored = game.start(settings, seed);
      for (let frame = 1; frame <= 500 && !game.outcome(state, settings); frame++) {
        const inputs = mixedInputs(game, state, settings, seed, frame);
        restored = saveAndRestore(restored);
        const [expected, actual] = [state, restored].map((side) => {
          const cues = [];
          game.step(side, inputs, settings, (cue) => cues.push(cue));
          return JSON.stringify([hashState(side), cues, game.outcome(side, settings)]);
        });
        assert.is(actual, expected);
      }
    });
  });

  it('the bot gives a valid input, changes nothing and remembers nothing', () => {
    const asked = [];
    forMatches(brisk, 5, (settings, seed) => {
      playChecked(game, settings, seed, 400, (state, frame) => {
        const before = copyState(state);
        for (const seat of seatNumbers(settings)) {
          const turn = botTurn(seed, frame, seat);
          const input = game.bot(state, settings, turn);
          assert.ok(Number.isInteger(input) && input >= 0 && input <= MAX_INPUT);
          asked.push({ before, settings, turn, input });
        }
        assert.is(hashState(state), hashState(before));
        return mixedInputs(game, state, settings, seed, frame);
      });
    });
    assert.ok(asked.some(({ input }) => input > 0));
    // Asked again in no order, as after a seek or beside another match, it answers the same.
    for (const { before, settings, turn, input } of fc.sample(fc.constantFrom(...asked), {
      seed: 1,
      numRuns: 1000,
    })) {
      assert.is(game.bot(before, settings, turn), input);
    }
  });
}

test.run();
