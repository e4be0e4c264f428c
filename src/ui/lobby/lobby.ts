import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { newestGames } from '../../lockstep/catalog.ts';
import '../board/board.ts';
import { games, rendererOf } from '../catalog.ts';
import { loadEvening } from '../evening/load.ts';
import { emit } from '../events.ts';
import { demoOf } from '../home/demos.ts';
import { iconButton } from '../icons.ts';
import { RoomElement, valueOf } from '../room-element.ts';
import { RECONNECTING } from '../match/situation.ts';
import { sharedStyles } from '../styles.ts';
import '../tools.ts';
import './chat.ts';
import { rememberedChoice } from './choices.ts';
import './host-wait.ts';
import { howToPlay } from './how-to-play.ts';
import './invite.ts';
import './players.ts';
import './settings-form.ts';
import type { SettingsForm } from './settings-form.ts';

function section(title: string, body: TemplateResult): TemplateResult {
  return html`<section class="panel">
    <h2 class="caption">${title}</h2>
    ${body}
  </section>`;
}

@customElement('arcade-lobby')
export class Lobby extends RoomElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: flex;
        flex-direction: column;
        gap: 16px;
        box-sizing: border-box;
        max-width: 1280px;
        min-height: 100dvh;
        margin: auto;
        padding: 16px clamp(12px, 4vw, 40px) 0;
      }
      h1 {
        font-size: clamp(20px, 3vw, 30px);
      }
      .columns {
        display: grid;
        flex: 1;
        grid-template-columns: repeat(auto-fit, minmax(min(100%, 330px), 1fr));
        gap: 16px;
      }
      .columns > div,
      section {
        display: flex;
        flex-direction: column;
        gap: 16px;
      }
      section {
        gap: 12px;
      }
      section:last-child {
        flex: 1;
      }
      arcade-board {
        aspect-ratio: 4 / 3;
        border-radius: 8px;
        background: var(--page);
      }
      .go {
        position: sticky;
        bottom: 0;
        flex-wrap: nowrap;
        gap: 16px;
        padding: 12px 0;
        margin-top: -16px;
        background: var(--page);
        text-align: right;
      }
      .go arcade-host-wait {
        display: grid;
        justify-content: end;
      }
      .go button {
        min-width: min(240px, 45%);
        height: 52px;
        font-size: 19px;
        font-weight: 750;
      }
    `,
  ];

  private chooseGame(id: string): void {
    this.send({ kind: 'choose-game', ...rememberedChoice(id) });
  }

  private start(): void {
    if (this.renderRoot.querySelector<SettingsForm>('arcade-settings')!.reportValidity())
      this.send({ kind: 'start' });
  }

  private renderEvening(): unknown {
    const { evening, pastWinners } = this.room;
    const hasPoints = evening.standings.some(({ points }) => points > 0);
    if (hasPoints || pastWinners.length > 0) loadEvening();
    const end = (): void => this.send({ kind: 'end-evening', endedAt: Date.now() });
    const points = html`<arcade-points .view=${this.view}></arcade-points>
      <button ?hidden=${!this.isLeader || evening.ended} @click=${end}>End the evening</button>`;
    const winners = html`<arcade-past-winners .view=${this.view}></arcade-past-winners>`;
    return [
      hasPoints ? section('This evening', points) : '',
      pastWinners.length > 0 ? section('Past winners', winners) : '',
    ];
  }

  private renderGameChoice(): TemplateResult {
    const options = newestGames(games).map(
      ({ id }) =>
        html`<option value=${id} .selected=${id === this.room.game.id}>${rendererOf(id).title}</option>`,
    );
    return html`<select
      aria-label="Game"
      ?hidden=${!this.isLeader || options.length < 2}
      @change=${(event: Event) => this.chooseGame(valueOf(event))}
    >
      ${options}
    </select>`;
  }

  private renderGo(): TemplateResult {
    const { members, leader } = this.room;
    if (this.isLeader) {
      const guests = members.filter(({ address }) => address !== leader);
      const ready = guests.filter((guest) => guest.ready).length;
      return html`<p class="grow muted" role="status">
          ${guests.length > 0 ? `${ready} of ${guests.length} ready` : 'Play now, or invite friends first.'}
        </p>
        <button class="primary" @click=${this.start}>Start</button>`;
    }
    const ready = members.some((member) => member.ready && member.address === this.view.self);
    return html`<arcade-host-wait
        class="grow"
        doing="starts the match."
        .view=${this.view}
      ></arcade-host-wait>
      <button
        class=${ready ? '' : 'primary'}
        aria-pressed=${ready}
        @click=${() => this.send({ kind: 'ready', ready: !ready })}
      >
        ${ready ? '✓ Ready' : 'Ready'}
      </button>`;
  }

  override render(): TemplateResult {
    const { view } = this;
    const { game, seats, seatLimit, evening } = this.room;
    const demo = html`<arcade-board silent aria-hidden="true" .source=${demoOf(game)}></arcade-board>`;
    return html`
      <div class="row">
        ${iconButton('back', 'Leave', () => emit(this, 'leave-room'))}
        <h1 class="grow" tabindex="-1">${rendererOf(game.id).title}</h1>
        <arcade-tools></arcade-tools>
      </div>
      ${view.waiting ? html`<p class="panel" role="status">${RECONNECTING}</p>` : ''}
      ${view.problem ? html`<p class="panel problem" role="alert">${view.problem}</p>` : ''}
      ${evening.ended ? html`<arcade-podium .view=${view}></arcade-podium>` : ''}
      <div class="columns">
        <div>
          ${section(`Players: ${seats.length} of ${seatLimit}`, html`<arcade-players .view=${view}></arcade-players>`)}
          ${section('Invite friends', html`<arcade-invite .view=${view}></arcade-invite>`)}
        </div>
        <div>
          ${this.renderEvening()}
          ${section('How to play', html`${demo}${howToPlay(game, this.room.settings)}`)}
        </div>
        <div>
          ${section('Settings', html`${this.renderGameChoice()}<arcade-settings .view=${view}></arcade-settings>`)}
          ${section('Talk', html`<arcade-chat .view=${view}></arcade-chat>`)}
        </div>
      </div>
      <div class="row go">${this.renderGo()}</div>
    `;
  }
}
