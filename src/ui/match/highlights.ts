import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Recording } from '../../lockstep/log.ts';
import { dayOf } from '../daily/day.ts';
import { loadDaily } from '../daily/load.ts';
import '../moments/best-moment.ts';
import { keepBest, type PersonalBest } from '../scores/bests.ts';
import { isSoloClassic } from '../scores/score.ts';
import { sharedStyles } from '../styles.ts';

/** What a player takes away from a finished match: the daily game's standing or a personal best, and a clip. */
@customElement('arcade-highlights')
export class Highlights extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      b {
        color: var(--green);
      }
    `,
  ];

  @property({ attribute: false }) recording!: Recording;
  @property({ attribute: false }) ownSeats: readonly number[] = [];
  @property() lanOrigin: string | undefined;

  @state() private best: PersonalBest | undefined;

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('recording')) return;
    void loadDaily(this.recording);
    if (isSoloClassic(this.recording)) return;
    void keepBest(this.recording, this.ownSeats).then((best) => (this.best = best));
  }

  private renderBest({ points, seed, beaten }: PersonalBest): TemplateResult {
    if (seed !== this.recording.setup.seed)
      return html`<p class="muted">Your personal best is ${points}.</p>`;
    return html`<p>
      <b>New personal best: ${points}</b>${beaten === undefined ? '' : `, up from ${beaten}`}
    </p>`;
  }

  override render(): TemplateResult {
    const { recording, lanOrigin, best } = this;
    const isDaily = dayOf(recording) && this.ownSeats.length > 0;
    return html`<div class="stack">
      ${isDaily ? html`<arcade-daily .recording=${recording} .lanOrigin=${lanOrigin}></arcade-daily>` : nothing}
      ${best ? this.renderBest(best) : nothing}
      <arcade-best-moment .recording=${recording} .lanOrigin=${lanOrigin}></arcade-best-moment>
    </div>`;
  }
}
