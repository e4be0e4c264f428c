// Coin Dash: runners on a ring race for a coin, and the first to collect enough wins.
import { noise, randomBelow, readSettings, seedRandom } from 'lockstep-arcade';

const RING = 40;
const MOST_SEATS = 4;

/** An input is 1 to run forward or 2 to run back. A peer can send any from 0 to 127. */
const STEPS = [0, 1, RING - 1];

/** How many of ten frames the computer spends running. */
const EFFORT = { easy: 3, normal: 6, hard: 9 };

/** @satisfies {Record<string, import('lockstep-arcade').SettingSpec>} */
const settingSpecs = {
  seats: { kind: 'integer', label: 'Seats', default: 2, min: 1, max: MOST_SEATS },
  goal: { kind: 'integer', label: 'Coins to win', default: 20, min: 1, max: 1000 },
};

/**
 * @typedef {{ random: Int32Array, places: Int32Array, coins: Int32Array, coin: number }} State
 * @type {import('lockstep-arcade').Game<State, { seats: number, goal: number }>}
 */
export const coinDash = {
  id: 'coin-dash',
  rules: 1,
  botVersion: 1,
  joinsLate: false,
  settingSpecs,
  checkSettings: (given) => readSettings(settingSpecs, given),
  seatLimit: () => MOST_SEATS,

  start({ seats }, seed) {
    const random = seedRandom(seed);
    const coin = randomBelow(random, RING);
    return { random, coin, places: new Int32Array(seats), coins: new Int32Array(seats) };
  },

  step(state, inputs, { seats }, cue) {
    for (let seat = 0; seat < seats; seat++) {
      state.places[seat] = (state.places[seat] + (STEPS[inputs[seat]] ?? 0)) % RING;
      if (state.places[seat] !== state.coin) continue;
      state.coins[seat]++;
      cue({ kind: 'coin', seat });
    }
    if (state.places.includes(state.coin)) state.coin = randomBelow(state.random, RING);
  },

  scores: (state) => [...state.coins],

  outcome(state, { goal }) {
    const winners = [...state.coins.keys()].filter((seat) => state.coins[seat] >= goal);
    return winners.length > 0 ? { winners } : undefined;
  },

  bot(state, settings, { seat, level, seed, frame }) {
    if (noise(seed, frame, seat) % 10 >= EFFORT[level]) return 0;
    const ahead = (state.coin - state.places[seat] + RING) % RING;
    return ahead * 2 <= RING ? 1 : 2;
  },
};
