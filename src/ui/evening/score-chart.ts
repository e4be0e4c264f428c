import { css, html, LitElement, nothing, svg, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Recording } from '../../lockstep/log.ts';
import { rendererOf } from '../catalog.ts';
import { ranking } from '../match/ranking.ts';
import { sharedStyles } from '../styles.ts';
import { formatDuration } from '../viewer/duration.ts';
import { scoreHistory, type ScoreSample } from './score-history.ts';

/** Of each task, so that the buttons answer while a long match is run again. */
const BUDGET_MS = 12;
const [WIDTH, HEIGHT] = [200, 100];
/** For games whose seats have no colour of their own. They differ in lightness; the dashes tell the rest apart. */
const COLOURS = ['#ffd257', '#5cb8ff', '#99ffbb', '#ff7a5c', '#d98cff', '#f4f7ff'];
const DASHES = ['none', '5 3', '1 3'];

/** Everyone's score over the course of a match, beside the final ranking, which is also its key. */
@customElement('arcade-score-chart')
export class ScoreChart extends LitElement {
  @property({ attribute: false }) recording!: Recording;
  @property({ attribute: false }) ownSeats: readonly number[] = [];
  @state() private samples: ScoreSample[] | undefined;
  private timer = 0;

  static override styles = [
    sharedStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr) fit-content(48%);
        gap: 0 10px;
        font-size: 13px;
        font-variant-numeric: tabular-nums;
      }
      .plot {
        position: relative;
        min-height: 110px;
        border: solid var(--edge);
        border-width: 0 0 1px 1px;
      }
      .plot svg {
        position: absolute;
        inset: 0;
        width: 100%;
        height: 100%;
        overflow: visible;
      }
      polyline {
        fill: none;
        stroke-linejoin: round;
        vector-effect: non-scaling-stroke;
      }
      .axis {
        display: flex;
        justify-content: space-between;
      }
      li {
        display: flex;
        gap: 5px;
        align-items: center;
        text-align: left;
      }
      li svg {
        flex: none;
      }
      bdi {
        overflow-wrap: anywhere;
      }
      .own {
        font-weight: 750;
      }
    `,
  ];

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.timer);
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('recording')) return;
    clearTimeout(this.timer);
    this.samples = undefined;
    const history = scoreHistory(this.recording);
    const work = (): void => {
      for (const untilMs = performance.now() + BUDGET_MS; performance.now() < untilMs;) {
        const step = history.next();
        if (step.done) return void (this.samples = step.value);
      }
      this.timer = window.setTimeout(work);
    };
    this.timer = window.setTimeout(work);
  }

  private renderLine(seat: number, points: string): TemplateResult {
    const colour = rendererOf(this.recording.game.id).seatMark?.(seat).fill ?? COLOURS[seat % COLOURS.length];
    return svg`<polyline
      points=${points}
      stroke=${colour}
      stroke-width=${this.ownSeats.includes(seat) ? 3.5 : 1.75}
      stroke-dasharray=${DASHES[Math.floor(seat / COLOURS.length)]}
    />`;
  }

  private renderPlot(samples: ScoreSample[], seats: number[]): TemplateResult {
    const length = Math.max(1, samples.at(-1)!.played);
    const all = samples.flatMap(({ scores }) => scores);
    const [low, high] = [Math.min(0, ...all), Math.max(1, ...all)];
    const pointsOf = (seat: number): string =>
      samples
        .filter(({ scores }) => seat < scores.length)
        .map(
          ({ played, scores }) =>
            `${(WIDTH * played) / length},${(HEIGHT * (high - scores[seat])) / (high - low)}`,
        )
        .join(' ');
    return html`<svg
      viewBox="0 0 ${WIDTH} ${HEIGHT}"
      preserveAspectRatio="none"
      role="img"
      aria-label="Scores over time"
    >
      ${seats.map((seat) => this.renderLine(seat, pointsOf(seat)))}
    </svg>`;
  }

  override render(): TemplateResult {
    const { game, state, settings, seats } = this.recording.simulation;
    const scores = game.scores(state, settings);
    const ranked = ranking(scores).map(({ seat }) => seat);
    const { samples } = this;
    return html`
      <div class="plot">${samples ? this.renderPlot(samples, [...ranked].reverse()) : nothing}</div>
      <ol aria-label="Final scores">
        ${ranked.map(
          (seat) =>
            html`<li class=${this.ownSeats.includes(seat) ? 'own' : ''}>
              <svg width="14" height="6" aria-hidden="true">${this.renderLine(seat, '0,3 14,3')}</svg>
              <bdi class="grow">${seats[seat].name}</bdi> ${scores[seat]}
            </li>`,
        )}
      </ol>
      <p class="axis muted" aria-hidden="true">
        <span>0:00</span><span>${samples && formatDuration(samples.at(-1)!.played)}</span>
      </p>
    `;
  }
}
