import type { Game } from '../../lockstep/game.ts';
import { heldInput } from '../toolkit/input.ts';
import { readSettings } from '../toolkit/settings.ts';
import { chooseInput } from './bot.ts';
import { blankState, setUpRound } from './round.ts';
import { SETTING_SPECS, type ChaseSettings } from './settings.ts';
import { OVER, SEATS, type ChaseState } from './state.ts';
import { step } from './step.ts';

export const chromaChase: Game<ChaseState, ChaseSettings> = {
  id: 'chroma-chase',
  rules: 1,
  botVersion: 1,
  joinsLate: false,
  heldInput,
  settingSpecs: SETTING_SPECS,
  checkSettings: (given) => readSettings(SETTING_SPECS, given),
  seatLimit: () => SEATS.length,
  start(settings, seed) {
    const state = blankState(settings, seed);
    setUpRound(state, settings);
    return state;
  },
  step,
  scores: (state) => [...state.totals],
  outcome(state) {
    if (state.phase !== OVER) return undefined;
    const highest = Math.max(...state.totals);
    return { winners: SEATS.filter((seat) => state.totals[seat] === highest) };
  },
  bot: chooseInput,
};
