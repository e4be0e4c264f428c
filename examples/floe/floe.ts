import type { ArcadeGame } from 'lockstep-arcade/page';
import { computer } from './bot.ts';
import { input } from './controls.ts';
import { painter } from './painter.ts';
import { rules, type Settings, type State } from './rules.ts';

export const floe: ArcadeGame<State, Settings> = { ...rules, ...computer, ...painter, input };
