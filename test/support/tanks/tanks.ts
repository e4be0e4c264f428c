import { noise, readSettings, type Game } from 'lockstep-arcade';
import { start, step, type Battle, type BattleSettings } from './rules.js';

const settingSpecs = {
  seats: { kind: 'integer', label: 'Seats', default: 2, min: 1, max: 4 },
  size: { kind: 'integer', label: 'Size', default: 20, min: 5, max: 99 },
  seconds: { kind: 'integer', label: 'Seconds', default: 5, min: 1, max: 600 },
} as const;

export const tanks: Game<Battle, BattleSettings> = {
  id: 'tanks',
  rules: 1,
  botVersion: 1,
  joinsLate: false,
  settingSpecs,
  checkSettings: (given) => readSettings(settingSpecs, given),
  seatLimit: () => 4,
  start,
  step,
  scores: ({ armour }) => [...armour],
  outcome({ clock }, { seconds }) {
    if (clock < seconds * 30) return undefined;
    return { winners: [] };
  },
  bot(battle, settings, { seed, frame, seat }) {
    return noise(seed, frame, seat) % 4;
  },
};
