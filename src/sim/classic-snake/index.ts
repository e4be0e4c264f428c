import type { Game } from '../../lockstep/game.ts';
import { bot } from './bot.ts';
import { outcome, start, step } from './rules.ts';
import { checkSettings, seatLimit, settingSpecs, type ClassicSettings } from './settings.ts';
import type { ClassicState } from './state.ts';

export const classicSnake: Game<ClassicState, ClassicSettings> = {
  id: 'classic-snake',
  rules: 1,
  botVersion: 1,
  joinsLate: false,
  settingSpecs,
  checkSettings,
  seatLimit,
  start,
  step,
  scores: (state) => [...state.scores],
  outcome,
  bot,
};
