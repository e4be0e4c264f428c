import { html, type TemplateResult } from 'lit';
import type { Game } from '../../lockstep/game.ts';
import { lookOf } from '../board/looks.ts';

export function howToPlay(game: Game): TemplateResult[] {
  return lookOf(game.id).howToPlay.map((line) => html`<p>${line}</p>`);
}
