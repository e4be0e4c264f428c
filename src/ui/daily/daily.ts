import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Recording } from '../../lockstep/log.ts';
import { pointsOf } from '../scores/score.ts';
import { recordingOf } from '../session/resume.ts';
import '../share/replay-link.ts';
import { sharedStyles } from '../styles.ts';
import { count } from '../words.ts';
import { dayAt, dayOf } from './day.ts';
import { formatDay, playDaily, rivalOf } from './play.ts';
import { bestOf, isOneGo, keepDaily, streakAt } from './record.ts';

interface Standing {
  day: string;
  best: Recording | undefined;
  streak: number;
  /** False if the game that has just ended does not count. */
  counts: boolean;
}

function describeRace(own: Recording, rival: Recording): string {
  const lead = pointsOf(own) - pointsOf(rival);
  const { name } = rival.simulation.seats[0];
  if (lead === 0) return `Level with ${name}.`;
  return lead > 0 ? `You beat ${name} by ${lead}.` : `${name} is still ${-lead} ahead.`;
}

/** The daily game: before it, from the home page, or after it, given its recording. */
@customElement('arcade-daily')
export class Daily extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      dl {
        display: flex;
        justify-content: space-evenly;
        text-align: center;
      }
      dd {
        font-size: 26px;
        font-weight: 800;
      }
      .primary {
        height: 52px;
        font-size: 19px;
      }
      h3 {
        text-align: start;
      }
    `,
  ];

  @property({ attribute: false }) recording: Recording | undefined;
  @property() lanOrigin: string | undefined;

  @state() private standing: Standing | undefined;

  override willUpdate(changed: PropertyValues<this>): void {
    if (!this.hasUpdated || changed.has('recording')) void this.refresh();
  }

  private async refresh(): Promise<void> {
    const { recording } = this;
    const nowMs = Date.now();
    const day = (recording && dayOf(recording)) ?? dayAt(nowMs);
    const counts = !recording || (await keepDaily(recording, nowMs));
    const [best, streak] = await Promise.all([bestOf(day), streakAt(nowMs)]);
    this.standing = { day, best: best && recordingOf(best.replay), streak, counts };
  }

  private renderIntroduction({ day, counts }: Standing): TemplateResult {
    const { recording } = this;
    if (!recording) {
      return html`<p>
        One game of Classic Snake for ${formatDay(day)}, the same for everyone. Try as often as you like: the
        next comes at midnight UTC.
      </p>`;
    }
    const rival = rivalOf(recording);
    const why = isOneGo(recording) ? 'its day is over' : 'it was not played from the start';
    return html`<p>
      The daily game of ${formatDay(day)}. <br /><b translate="no"
        >${rival && describeRace(recording, rival)}</b
      >
      <span class="muted" ?hidden=${counts}>This try does not count, as ${why}.</span>
    </p>`;
  }

  override render(): TemplateResult | typeof nothing {
    const { standing, recording } = this;
    if (!standing) return nothing;
    const { day, best, streak } = standing;
    const figure = (label: string, value: unknown): TemplateResult =>
      html`<div>
        <dt class="caption">${label}</dt>
        <dd>${value}</dd>
      </div>`;
    // The dialog may have been left open past midnight.
    const play = (): void =>
      playDaily(this, recording ? day : dayAt(Date.now()), recording && rivalOf(recording));
    // An old day has no best, but its race can still be answered.
    const challenge = best ?? (recording && isOneGo(recording) ? recording : undefined);
    return html`<div class="stack">
      ${this.renderIntroduction(standing)}
      <dl>
        ${recording ? figure('Score', pointsOf(recording)) : nothing}
        ${figure('Best', best ? pointsOf(best) : '–')} ${figure('Streak', count(streak, 'day'))}
      </dl>
      <button class="primary" @click=${play}>${recording ? 'Try again' : 'Play'}</button>
      ${
        challenge &&
        html`<h3 class="caption">Challenge a friend to beat your best</h3>
          <arcade-replay-link
            label="Challenge link"
            .recording=${challenge}
            .lanOrigin=${this.lanOrigin}
          ></arcade-replay-link>`
      }
    </div>`;
  }
}
