import type { Settings } from '../../lockstep/game.ts';
import type { Scene } from './game-renderer.ts';
import type { Stage } from './stage.ts';

/** An earlier game that is drawn on the board of a running one, and takes no part in it. */
export interface Ghost {
  paint(stage: Stage, scene: Scene, nowMs: number): void;
}

/** By the match's settings object, which every copy of its simulation shares and no other match has. */
export const ghosts = new WeakMap<Settings, Ghost>();
