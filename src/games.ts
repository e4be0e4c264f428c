// `lockstep-arcade/games`: apart from the rest, so that a page with another game does not carry these.
import type { Game } from './lockstep/game.ts';
import { chromaChase as chase } from './sim/chroma-chase/index.ts';
import { chromaSnake as snake } from './sim/chroma-snake/index.ts';
import { classicSnake as classic } from './sim/classic-snake/index.ts';

export { games } from './sim/games.ts';

/** By its newest rules, like the other two. A state's fields belong to one version of the rules. */
export const chromaSnake: Game = snake;
export const chromaChase: Game = chase;
export const classicSnake: Game = classic;
