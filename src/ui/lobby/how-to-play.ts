import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Game } from '../../lockstep/game.ts';
import { rendererOf } from '../catalog.ts';

/** Made anew for each game and never updated in place, so a browser may translate it. */
export function howToPlay(game: Game): unknown {
  const lines = rendererOf(game.id).howToPlay.map((line) => html`<p translate="yes">${line}</p>`);
  return keyed(game.id, lines);
}
