// Coin Dash with the two faults that the checker has a `kind` for.
import { coinDash } from './coin-dash.mjs';

let steps = 0;

export const faulty = {
  ...coinDash,
  step(state, inputs, settings, cue) {
    if (settings.goal === 5) throw new TypeError('no such cell');
    coinDash.step(state, inputs, settings, cue);
    state.coin = ++steps;
  },
};
