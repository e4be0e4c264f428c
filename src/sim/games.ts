import type { Game } from '../lockstep/game.ts';
import { chromaChase } from './chroma-chase/index.ts';
import { chromaSnake, chromaSnakeRules1 } from './chroma-snake/index.ts';
import { classicSnake, classicSnakeRules1 } from './classic-snake/index.ts';

/** Every rules version of every game. Old versions stay, so that old replays play. */
export const games: readonly Game[] = [
  chromaSnake,
  chromaChase,
  classicSnake,
  chromaSnakeRules1,
  classicSnakeRules1,
];
