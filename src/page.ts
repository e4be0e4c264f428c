// What `lockstep-arcade/page` exports. It needs a browser, so a game's own module imports only its types.
import { mountArcade as mount } from './ui/mount.ts';
import type { ArcadeGame } from './ui/outside/arcade-game.ts';

export type { ArcadeGame, Controls, Scene, Vector } from './ui/outside/arcade-game.ts';

/**
 * Fills the page with an arcade of these games: home page, lobby, invites, matches, viewer and sharing. Several
 * rules versions of a game share its `id`. Call it once. It rejects with a TypeError if a game lacks a member.
 */
export const mountArcade: (options: { games: readonly ArcadeGame[] }) => Promise<void> = mount;
