import { html, type TemplateResult } from 'lit';
import type { Game } from '../../lockstep/game.ts';
import { rendererOf } from '../catalog.ts';

export function howToPlay(game: Game): TemplateResult[] {
  return rendererOf(game.id).howToPlay.map((line) => html`<p>${line}</p>`);
}
