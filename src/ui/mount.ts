import { App } from './app.ts';
import { setCatalog, type CatalogEntry } from './catalog.ts';
import type { ArcadeGame } from './outside/arcade-game.ts';

const isEntry = (game: ArcadeGame | CatalogEntry): game is CatalogEntry => 'makePainter' in game;

/** Makes this page an arcade of the given games. The built-in ones come as ready-made entries of the catalog. */
export async function mountArcade({
  games,
}: {
  games: readonly (ArcadeGame | CatalogEntry)[];
}): Promise<void> {
  if (!games?.length)
    throw new TypeError('mountArcade needs a list of at least one game, as { games: [game] }.');
  // Fetched apart, so that the guests of the built-in games never wait for it.
  setCatalog(
    games.every(isEntry) ? games : (await import('./outside/adopt.ts')).adopt(games as ArcadeGame[]),
  );
  customElements.define('lockstep-arcade', App);
}
