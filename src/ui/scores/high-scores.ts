import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { findGame } from '../../lockstep/catalog.ts';
import { games, rendererOf } from '../catalog.ts';
import { iconButton } from '../icons.ts';
import { sharedStyles } from '../styles.ts';
import { allBests, removeBest, type PersonalBest } from './bests.ts';
import { formatDate } from './dates.ts';
import './scores.ts';

function describeSettings({ game, rules, settings }: PersonalBest): string[] {
  const { settingSpecs } = findGame(games, game, rules)!;
  return [
    ...(rules === findGame(games, game)!.rules ? [] : [`Rules ${rules}`]),
    ...Object.entries(settings).map(([name, value]) => `${settingSpecs[name]?.label ?? name}: ${value}`),
  ];
}

/** The personal bests, below the ten best where this page has Classic Snake. */
@customElement('arcade-high-scores')
export class HighScores extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      li.row {
        flex-wrap: nowrap;
        padding: 6px 0;
        border-top: 1px solid var(--line);
        overflow-wrap: anywhere;
      }
    `,
  ];

  @state() private bests: [string, PersonalBest][] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    this.bests = (await allBests()).filter(([, { game, rules }]) => findGame(games, game, rules));
  }

  private renderBest([key, best]: [string, PersonalBest]): TemplateResult {
    const { title } = rendererOf(best.game);
    return html`<li class="row">
      <div class="grow">
        <p>${title}</p>
        <small class="muted"
          ><bdi>${best.name}</bdi> · ${[formatDate(best.date), ...describeSettings(best)].join(' · ')}</small
        >
      </div>
      <b>${best.points}</b>
      ${iconButton('close', `Remove the best of ${title}`, () => removeBest(key).then(() => this.refresh()))}
    </li>`;
  }

  override render(): TemplateResult {
    const { bests } = this;
    const hasTenBest = !!findGame(games, 'classic-snake');
    return html`<div class="stack">
      ${hasTenBest ? html`<arcade-scores></arcade-scores>` : nothing}
      <h3 class="caption" ?hidden=${bests.length === 0}>Personal bests</h3>
      <p class="muted" ?hidden=${hasTenBest || bests.length > 0}>No scores yet: play a match to its end.</p>
      <ul translate="no" ?hidden=${bests.length === 0}>
        ${bests.map((best) => this.renderBest(best))}
      </ul>
    </div>`;
  }
}
