import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { MAX_NAME_LENGTH } from '../../lockstep/limits.ts';
import type { Recording } from '../../lockstep/log.ts';
import { makeReplay } from '../../lockstep/replay/file.ts';
import { cleanName } from '../../lockstep/lobby/text.ts';
import { sharedStyles } from '../styles.ts';
import { boardOf, isRankable, isSoloClassic, NAMELESS, pointsOf, type Board, type Score } from './score.ts';
import './scores.ts';
import { saveScore } from './store.ts';

// By game and not by element, so that coming back to a result neither asks nor saves a second time.
const asked = new WeakSet<Recording>();
const saved = new WeakMap<Recording, Score>();
/** What was typed last, to offer again after the next game. */
let lastName = '';

/** What follows a solo game of Classic Snake: a dialog that takes a name, then the ten best. */
@customElement('arcade-score-entry')
export class ArcadeScoreEntry extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: block;
      }
      dialog {
        width: 380px;
        text-align: start;
      }
      .points {
        color: var(--green);
        font-size: 32px;
        font-weight: 800;
        line-height: 1;
      }
      label.stack {
        gap: 4px;
      }
    `,
  ];

  @property({ attribute: false }) recording: Recording | undefined;
  @property() name = '';

  @query('dialog') private dialog!: HTMLDialogElement | null;
  @query('input') private input!: HTMLInputElement;
  private board: Board | undefined;
  private hasFreshKey = false;

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('recording')) this.board = this.recording && boardOf(this.recording);
  }

  override updated(): void {
    if (!this.recording || !this.dialog || asked.has(this.recording)) return;
    asked.add(this.recording);
    this.ask();
  }

  override render(): TemplateResult | typeof nothing {
    const { recording } = this;
    if (!recording || !isSoloClassic(recording)) return nothing;
    const score = saved.get(recording);
    const offer = isRankable(recording)
      ? this.renderOffer(recording)
      : html`<p class="muted">
          This game is not ranked: only one that a person plays from start to end is.
        </p>`;
    return html`<div class="stack">
      ${score ? nothing : offer}
      <arcade-scores tabindex="-1" .board=${this.board} .fresh=${score}></arcade-scores>
    </div>`;
  }

  private renderOffer(recording: Recording): TemplateResult {
    const filled = recording.simulation.outcome?.winners.length === 1;
    return html`<button @click=${this.ask}>Add this score to the list</button>
      <dialog aria-labelledby="title">
        <form class="stack" method="dialog" @submit=${() => this.save(recording)}>
          <h2 id="title">${filled ? 'You filled the board!' : 'Game over'}</h2>
          <p class="points">${pointsOf(recording)} points</p>
          <label class="stack">
            Your name
            <input
              maxlength=${MAX_NAME_LENGTH}
              autocomplete="nickname"
              placeholder=${NAMELESS}
              @keydown=${this.ignoreHeldKey}
            />
          </label>
          <div class="row">
            <button class="primary grow">Save score</button>
            <button type="button" @click=${() => this.dialog?.close()}>Skip</button>
          </div>
        </form>
      </dialog>`;
  }

  private ask(): void {
    this.hasFreshKey = false;
    this.input.value = lastName || this.name;
    this.dialog?.showModal();
    this.input.select();
  }

  /** A steering key such as W may still be down from the crash, and would type over the name. */
  private ignoreHeldKey(event: KeyboardEvent): void {
    this.hasFreshKey ||= !event.repeat;
    if (!this.hasFreshKey) event.preventDefault();
  }

  private async save(recording: Recording): Promise<void> {
    if (saved.has(recording)) return;
    lastName = cleanName(this.input.value.normalize());
    const name = lastName || NAMELESS;
    const score = {
      ...boardOf(recording),
      name,
      points: pointsOf(recording),
      date: new Date().toISOString(),
    };
    saved.set(recording, score);
    await saveScore(score, makeReplay(recording));
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('arcade-scores')?.focus({ preventScroll: true });
  }
}
