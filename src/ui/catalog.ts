// The games that this page was mounted with. No screen imports a game's rules or renderer for itself.
import type { Game } from '../lockstep/game.ts';
import type { Presets } from '../sim/presets.ts';
import type { BoardPainter } from './board/board-painter.ts';
import type { GameRenderer } from './board/game-renderer.ts';

export interface CatalogEntry {
  /** Every rules version of one game. */
  versions: readonly Game[];
  renderer: GameRenderer;
  /** Without them, the lobby shows the settings themselves. */
  presets?: Presets;
  makePainter(canvas: HTMLCanvasElement): BoardPainter;
}

/** Every rules version of every game. Empty until the page is mounted. */
export let games: readonly Game[] = [];
let entriesById = new Map<string, CatalogEntry>();

export function setCatalog(entries: readonly CatalogEntry[]): void {
  games = entries.flatMap(({ versions }) => versions);
  entriesById = new Map(entries.map((entry) => [entry.versions[0].id, entry]));
}

export function presetsOf(gameId: string): Presets | undefined {
  return entriesById.get(gameId)!.presets;
}

export function rendererOf(gameId: string): GameRenderer {
  return entriesById.get(gameId)!.renderer;
}

export function painterFor(gameId: string, canvas: HTMLCanvasElement): BoardPainter {
  return entriesById.get(gameId)!.makePainter(canvas);
}
