import type { Look } from './look.ts';
import { chromaChaseLook } from './looks/chroma-chase.ts';
import { chromaSnakeLook } from './looks/chroma-snake.ts';
import { classicSnakeLook } from './looks/classic-snake.ts';

/** The page's side of each game, by the game's id. */
const LOOKS: Record<string, Look> = {
  'chroma-snake': chromaSnakeLook,
  'chroma-chase': chromaChaseLook,
  'classic-snake': classicSnakeLook,
};

export function lookOf(gameId: string): Look {
  return LOOKS[gameId];
}
