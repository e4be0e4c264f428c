import { App } from './app.ts';
import { setCatalog, type CatalogEntry } from './catalog.ts';

/** Makes this page an arcade of the given games. */
export function mountArcade({ games }: { games: readonly CatalogEntry[] }): void {
  setCatalog(games);
  customElements.define('lockstep-arcade', App);
}
