// Importing this gives the page's modules the three games, as mounting the page does.
import type { GridRenderer } from '../../src/ui/board/game-renderer.ts';
import { rendererOf as anyRendererOf, setCatalog } from '../../src/ui/catalog.ts';
import { builtInGames } from '../../src/ui/games/index.ts';

setCatalog(builtInGames);

export const rendererOf = (gameId: string) => anyRendererOf(gameId) as GridRenderer;
