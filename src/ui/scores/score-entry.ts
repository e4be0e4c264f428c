import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { MAX_NAME_LENGTH } from '../../lockstep/limits.ts';
import type { Recording } from '../../lockstep/log.ts';
import { cleanName } from '../../lockstep/lobby/text.ts';
import { findKey, keySets } from '../input/key-sets.ts';
import { loaded } from '../notices.ts';
import { sharedStyles } from '../styles.ts';
import {
  boardOf,
  isRankable,
  isSoloClassic,
  NAMELESS,
  pointsOf,
  withId,
  type Board,
  type Score,
} from './score.ts';
import { saveReplayOf, saveScores } from './store.ts';

/** Someone who has just crashed goes on steering for a moment. A name is begun after a longer gap than this. */
const STEERING_GAP_MS = 700;

// By game and not by element, so that coming back to a result neither asks nor saves a second time.
const asked = new WeakSet<Recording>();
const saved = new WeakMap<Recording, Score>();
/** By the name in the lobby: what that player typed last, to offer them again after their next game. */
const typedNames = new Map<string, string>();

/**
 * What follows a solo game of Classic Snake: a dialog that takes a name, then the ten best. It comes with the
 * result screen and stores the score before it fetches anything, so that a lost connection loses no score.
 */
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
  /** When the player last steered; undefined once they have begun to type. */
  private steeredAtMs: number | undefined;

  /** A page that is left with the question still open keeps the score under the name on show. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.dialog?.open) void this.save(this.recording!);
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('recording') || !this.recording || !isSoloClassic(this.recording)) return;
    this.board = boardOf(this.recording);
    void loaded(import('./scores.ts'));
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
              @keydown=${this.ignoreSteering}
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
    this.steeredAtMs = performance.now();
    this.input.value = typedNames.get(this.name) || this.name;
    this.dialog?.showModal();
    this.input.select();
  }

  /** A steering key such as W, held or tapped as the snake crashed, would type over the name. */
  private ignoreSteering(event: KeyboardEvent): void {
    if (this.steeredAtMs === undefined) return;
    const nowMs = performance.now();
    const isCapital = /^\p{Lu}$/u.test(event.key) && !event.getModifierState('CapsLock');
    const isTap =
      !isCapital && findKey(keySets.value, event.code) && nowMs - this.steeredAtMs < STEERING_GAP_MS;
    this.steeredAtMs = event.repeat || isTap ? nowMs : undefined;
    if (this.steeredAtMs !== undefined) event.preventDefault();
  }

  private async save(recording: Recording): Promise<void> {
    if (saved.has(recording)) return;
    const name = cleanName(this.input.value.normalize());
    typedNames.set(this.name, name);
    const score = withId({
      ...boardOf(recording),
      name: name || NAMELESS,
      points: pointsOf(recording),
      date: new Date().toISOString(),
    });
    saved.set(recording, score);
    await saveScores([score]);
    const files = await loaded(import('../../lockstep/replay/file.ts'));
    if (files) await saveReplayOf(score, files.makeReplay(recording));
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('arcade-scores')?.focus({ preventScroll: true });
  }
}
