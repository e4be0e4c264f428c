import { games } from '../../sim/games.ts';
import { PRESETS } from '../../sim/presets.ts';
import type { GridRenderer } from '../board/game-renderer.ts';
import { GridPainter } from '../board/grid-painter.ts';
import type { CatalogEntry } from '../catalog.ts';
import { chromaChaseRenderer } from './chroma-chase.ts';
import { chromaSnakeRenderer } from './chroma-snake.ts';
import { classicSnakeRenderer } from './classic-snake.ts';

const RENDERERS: Record<string, GridRenderer> = {
  'chroma-snake': chromaSnakeRenderer,
  'chroma-chase': chromaChaseRenderer,
  'classic-snake': classicSnakeRenderer,
};

export const builtInGames: readonly CatalogEntry[] = Object.entries(RENDERERS).map(([id, renderer]) => ({
  versions: games.filter((game) => game.id === id),
  renderer,
  presets: PRESETS[id],
  makePainter: (canvas) => new GridPainter(canvas, renderer),
}));
