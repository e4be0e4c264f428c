import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { MAX_NAME_LENGTH } from '../../lockstep/limits.ts';
import { cleanName } from '../../lockstep/lobby/text.ts';
import type { Recording } from '../../lockstep/log.ts';
import { playerName } from '../preferences.ts';
import { NAMELESS, pointsOf } from '../scores/score.ts';
import { recordingOf } from '../session/resume.ts';
import '../share/replay-link.ts';
import { sharedStyles } from '../styles.ts';
import { count } from '../words.ts';
import { dayAt, dayOf, formatDay } from './day.ts';
import { playDaily, rivalOf } from './play.ts';
import { bestOf, isOneGo, keepDaily, signedBy, streakAt } from './record.ts';

export { showGhost } from './play.ts';

interface DailySummary {
  day: string;
  best: Recording | undefined;
  rival: Recording | undefined;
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

  @state() private summary: DailySummary | undefined;

  override willUpdate(changed: PropertyValues<this>): void {
    if (!this.hasUpdated || changed.has('recording')) void this.refresh();
  }

  private async refresh(): Promise<void> {
    const { recording } = this;
    const nowMs = Date.now();
    const day = (recording && dayOf(recording)) ?? dayAt(nowMs);
    const counts = !recording || (await keepDaily(recording, nowMs));
    const [best, streak] = await Promise.all([bestOf(day), streakAt(nowMs)]);
    const rival = recording && rivalOf(recording);
    this.summary = { day, rival, best: best && recordingOf(best.replay), streak, counts };
  }

  private renderIntroduction({ day, counts, rival }: DailySummary): TemplateResult {
    const { recording } = this;
    if (!recording) {
      return html`<p>
        One game of Classic Snake for ${formatDay(day)}, the same for everyone. Try as often as you like: the
        next comes at midnight UTC.
      </p>`;
    }
    const why = isOneGo(recording) ? "it is not today's game" : 'it was not played from the start';
    return html`<div>
      <p>The daily game of ${formatDay(day)}.</p>
      <p translate="no"><b>${rival && describeRace(recording, rival)}</b></p>
      <p class="muted" ?hidden=${counts}>This try does not count, as ${why}.</p>
    </div>`;
  }

  /** The daily game has no lobby, so this is where a newcomer is asked for a name. */
  private renderChallenge(game: Recording): TemplateResult {
    const rename = ({ target }: Event): void => {
      playerName.value = cleanName((target as HTMLInputElement).value);
      this.requestUpdate();
    };
    return html`<h3 class="caption">Challenge a friend to beat ${count(pointsOf(game), 'point')}</h3>
      <input
        aria-label="Your name"
        placeholder="Your name"
        autocomplete="nickname"
        maxlength=${MAX_NAME_LENGTH}
        value=${playerName.value}
        @input=${rename}
      />
      <arcade-replay-link
        label="Challenge link"
        .recording=${signedBy(game, playerName.value || NAMELESS)}
        .lanOrigin=${this.lanOrigin}
      ></arcade-replay-link>`;
  }

  override render(): TemplateResult | typeof nothing {
    const { summary, recording } = this;
    if (!summary) return nothing;
    const { day, best, rival, streak } = summary;
    const figure = (label: string, value: unknown): TemplateResult =>
      html`<div>
        <dt class="caption">${label}</dt>
        <dd>${value}</dd>
      </div>`;
    // The dialog may have been left open past midnight.
    const play = (): void => playDaily(this, recording ? day : dayAt(Date.now()), rival);
    // An old day has no best, but its race can still be answered.
    const challenge = best ?? (recording && isOneGo(recording) ? recording : undefined);
    return html`<div class="stack">
      ${this.renderIntroduction(summary)}
      <dl>
        ${recording ? figure('Score', pointsOf(recording)) : nothing}
        ${figure('Best', best ? pointsOf(best) : '–')} ${figure('Streak', count(streak, 'day'))}
      </dl>
      <button class="primary" @click=${play}>${recording ? 'Try again' : 'Play'}</button>
      ${challenge && this.renderChallenge(challenge)}
    </div>`;
  }
}
