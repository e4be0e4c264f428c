import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formatHash } from '../../lockstep/hash.ts';
import type { Recording } from '../../lockstep/log.ts';
import { rendererOf } from '../catalog.ts';
import { dayOf } from '../daily/day.ts';
import { emit } from '../events.ts';
import { loaded } from '../notices.ts';
import { playerName } from '../preferences.ts';
import { RoomElement } from '../room-element.ts';
import '../scores/score-entry.ts';
import { playSound } from '../sound/sound.ts';
import { sharedStyles } from '../styles.ts';
import { count } from '../words.ts';
import { resultText } from './ranking.ts';

@customElement('arcade-result')
export class Result extends RoomElement {
  @property({ attribute: false }) recording!: Recording;
  @property({ attribute: false }) ownSeats: readonly number[] = [];

  static override styles = [
    sharedStyles,
    css`
      .panel {
        gap: 14px;
        padding: 20px;
        border-color: var(--edge);
        box-shadow: 0 20px 60px #000;
        text-align: center;
      }
      h2 {
        font-size: clamp(24px, 3vw, 36px);
        overflow-wrap: anywhere;
      }
      .row {
        justify-content: center;
      }
      .primary {
        height: 52px;
        font-size: 19px;
      }
    `,
  ];

  override firstUpdated(): void {
    // The heading and not Rematch, so that a key still being pressed for the game starts nothing.
    this.renderRoot.querySelector('h2')!.focus();
    void loaded(import('./highlights.ts'));
    const won = this.recording.simulation.outcome?.winners.some((seat) => this.ownSeats.includes(seat));
    if (this.ownSeats.length > 0) playSound(won ? 'win' : 'lose');
  }

  private async saveReplay(): Promise<void> {
    (await loaded(import('./afterload.ts')))?.saveReplay(this.recording);
  }

  private async watchReplay(): Promise<void> {
    const files = await loaded(import('./afterload.ts'));
    if (files) emit(this, 'watch-replay', { text: files.makeReplay(this.recording) });
  }

  private renderWins(): TemplateResult | undefined {
    const { seats } = this.room;
    const winners = seats.filter(({ wins }) => wins > 0).sort((a, b) => b.wins - a.wins);
    if (seats.length < 2 || winners.length === 0) return;
    return html`<p class="row">
      ${winners.map(({ name, wins }) => html`<span class="clip"><bdi>${name}</bdi> <small class="tag">${count(wins, 'win')}</small></span>`)}
    </p>`;
  }

  override render(): TemplateResult {
    const { simulation } = this.recording;
    const { isLeader } = this;
    // The daily game has its own way to play again, and its own list.
    const isDaily = !!dayOf(this.recording);
    return html`<div class="panel stack">
      <div role="alert">
        <h2 tabindex="-1">
          ${resultText(simulation, rendererOf(simulation.game.id).contender?.(simulation).name)}
        </h2>
      </div>
      ${this.renderWins()}
      ${
        isLeader
          ? html`<button class="primary" ?hidden=${isDaily} @click=${() => this.send({ kind: 'start' })}>
              Rematch
            </button>`
          : html`<p class="muted"><bdi>${this.nameOf(this.room.leader)}</bdi> chooses what comes next.</p>`
      }
      <arcade-highlights
        .recording=${this.recording}
        .ownSeats=${this.ownSeats}
        .lanOrigin=${this.view.lanOrigin}
      ></arcade-highlights>
      <div class="row">
        <button ?hidden=${!isLeader} @click=${() => this.send({ kind: 'back-to-lobby' })}>Lobby</button>
        <button @click=${this.watchReplay}>Watch replay</button>
        <button @click=${this.saveReplay}>Save replay</button>
      </div>
      ${
        simulation.seats.length === 1 && this.ownSeats.length === 1 && !isDaily
          ? html`<arcade-score-entry
              .recording=${this.recording}
              .name=${playerName.value}
            ></arcade-score-entry>`
          : ''
      }
      <small class="muted">Frame ${simulation.frame}, hash ${formatHash(simulation.hash)}</small>
    </div>`;
  }
}
