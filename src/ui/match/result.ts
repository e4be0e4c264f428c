import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { newestGames } from '../../lockstep/catalog.ts';
import { winnersOf } from '../../lockstep/lobby/evening.ts';
import type { Recording } from '../../lockstep/log.ts';
import { games, rendererOf } from '../catalog.ts';
import { dayOf } from '../daily/day.ts';
import { loadEvening } from '../evening/load.ts';
import { emit } from '../events.ts';
import { rememberedChoice } from '../lobby/choices.ts';
import '../lobby/host-wait.ts';
import { loaded } from '../notices.ts';
import { playerName } from '../preferences.ts';
import { RoomElement } from '../room-element.ts';
import '../scores/score-entry.ts';
import { playSound } from '../sound/sound.ts';
import { sharedStyles } from '../styles.ts';
import { listNames } from '../words.ts';
import { resultText } from './ranking.ts';

@customElement('arcade-result')
export class Result extends RoomElement {
  @property({ attribute: false }) recording!: Recording;
  @property({ attribute: false }) ownSeats: readonly number[] = [];

  static override styles = [
    sharedStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .panel {
        max-width: 440px;
        margin: auto;
        gap: 14px;
        padding: 16px;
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
      .next {
        position: sticky;
        bottom: 0;
        margin: -6px 0;
        padding: 6px 0;
        background: var(--panel);
      }
      .next button {
        flex: 1;
        height: 48px;
        font-size: 17px;
        white-space: nowrap;
      }
      @container (min-width: 700px) {
        .with-points {
          grid-template-columns: repeat(2, minmax(0, 1fr));
          max-width: 820px;
          column-gap: 28px;
        }
        .with-points > :not(arcade-score-chart, arcade-points) {
          grid-column: span 2;
        }
        .with-points > :is(.next, arcade-highlights) {
          justify-self: center;
          width: 408px;
        }
      }
    `,
  ];

  override firstUpdated(): void {
    loadEvening();
    // The heading and not Rematch, so that a key still being pressed for the game starts nothing.
    this.renderRoot.querySelector('h2')!.focus();
    void loaded(import('./highlights.ts'));
    const won = winnersOf(this.recording.simulation).some((seat) => this.ownSeats.includes(seat));
    if (this.ownSeats.length > 0) playSound(won ? 'win' : 'lose');
  }

  private async saveReplay(): Promise<void> {
    (await loaded(import('./lazy-parts.ts')))?.saveReplay(this.recording);
  }

  private async watchReplay(): Promise<void> {
    const files = await loaded(import('./lazy-parts.ts'));
    if (files) emit(this, 'watch-replay', { text: files.makeReplay(this.recording) });
  }

  /** Who plays next, if not everyone does. */
  private renderTurns(): TemplateResult | undefined {
    const { seats, queue } = this.room;
    if (!queue.some(({ member }) => member)) return;
    const own = [...seats, ...queue].find(
      ({ member, controls }) => member === this.view.self && controls === 0,
    );
    const toggle = (): void => this.send({ kind: 'sit-out', id: own!.id, out: !own!.sitsOut });
    return html`<p class="row">
      <span
        >Next to play: <b><bdi>${listNames(seats.map(({ name }) => name))}</bdi></b></span
      >
      <button ?hidden=${!own} @click=${toggle}>${own?.sitsOut ? 'Play' : 'Sit out'}</button>
    </p>`;
  }

  private renderNext(): TemplateResult {
    const { game } = this.room;
    if (!this.isLeader)
      return html`<arcade-host-wait
        class="next"
        doing="chooses what comes next."
        .view=${this.view}
      ></arcade-host-wait>`;
    const ids = newestGames(games).map(({ id }) => id);
    const next = ids[(ids.indexOf(game.id) + 1) % ids.length];
    return html`<div class="row next">
      <button class="primary" @click=${() => this.send({ kind: 'start' })}>Rematch</button>
      <button
        ?hidden=${ids.length < 2}
        title=${rendererOf(next).title}
        @click=${() => this.send({ kind: 'choose-game', ...rememberedChoice(next) })}
      >
        Next game
      </button>
    </div>`;
  }

  override render(): TemplateResult {
    const { simulation } = this.recording;
    const { isLeader } = this;
    // The daily game has its own way to play again, and its own list.
    const isDaily = !!dayOf(this.recording);
    const hasRivals = simulation.seats.length > 1;
    const hasPoints = hasRivals && this.room.evening.standings.some(({ points }) => points > 0);
    const endEvening = (): void => this.send({ kind: 'end-evening', endedAt: Date.now() });
    return html`<div class="panel stack ${hasPoints ? 'with-points' : ''}">
      <div role="alert">
        <h2 tabindex="-1">
          ${resultText(simulation, rendererOf(simulation.game.id).contender?.(simulation).name)}
        </h2>
      </div>
      ${
        hasRivals
          ? html`<arcade-score-chart
              .recording=${this.recording}
              .ownSeats=${this.ownSeats}
            ></arcade-score-chart>`
          : ''
      }
      ${hasPoints ? html`<arcade-points .view=${this.view}></arcade-points>` : ''} ${this.renderTurns()}
      <arcade-highlights
        .recording=${this.recording}
        .ownSeats=${this.ownSeats}
        .lanOrigin=${this.view.lanOrigin}
      ></arcade-highlights>
      ${isDaily ? nothing : this.renderNext()}
      <div class="row">
        <button ?hidden=${!isLeader} @click=${() => this.send({ kind: 'back-to-lobby' })}>Lobby</button>
        <button ?hidden=${!isLeader || !hasPoints} @click=${endEvening}>End the evening</button>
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
    </div>`;
  }
}
