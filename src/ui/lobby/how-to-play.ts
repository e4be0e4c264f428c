import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Game, Settings, SettingValue } from '../../lockstep/game.ts';
import { rendererOf } from '../catalog.ts';

/** Made anew for each text and never updated in place, so a browser may translate it. */
export function howToPlay(game: Game, settings: Record<string, SettingValue>): unknown {
  const { howToPlay, goal } = rendererOf(game.id);
  const lines = goal ? [...howToPlay, goal(settings as Settings, game.rules)] : howToPlay;
  return keyed(
    lines.join(),
    lines.map((line) => html`<p translate="yes">${line}</p>`),
  );
}
