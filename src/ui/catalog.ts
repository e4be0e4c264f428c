// The games that this page was mounted with. No screen imports a game's rules or renderer for itself.
import type { Game } from '../lockstep/game.ts';
import type { GameRenderer } from './board/game-renderer.ts';

export interface CatalogEntry {
  /** Every rules version of one game. */
  versions: readonly Game[];
  renderer: GameRenderer;
}

/** Every rules version of every game. Empty until the page is mounted. */
export let games: readonly Game[] = [];
let renderers = new Map<string, GameRenderer>();

export function setCatalog(entries: readonly CatalogEntry[]): void {
  games = entries.flatMap(({ versions }) => versions);
  renderers = new Map(entries.map(({ versions, renderer }) => [versions[0].id, renderer]));
}

export function rendererOf(gameId: string): GameRenderer {
  return renderers.get(gameId)!;
}
