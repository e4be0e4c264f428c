import { html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { formatCode, parseCode, REFUSALS } from '../../../signaling/protocol.ts';
import { findGame, newestGames } from '../../lockstep/catalog.ts';
import type { Game } from '../../lockstep/game.ts';
import { isReplayLink } from '../../lockstep/replay/link-marker.ts';
import '../board/board.ts';
import { games, rendererOf } from '../catalog.ts';
import { DAILY } from '../daily/day.ts';
import { openDialog } from '../dialogs.ts';
import { emit } from '../events.ts';
import { offlineReady } from '../offline/releases.ts';
import { recentRooms } from '../session/kept-rooms.ts';
import { sharedStyles } from '../styles.ts';
import '../tools.ts';
import { translatable } from '../words.ts';
import { demoOf } from './demos.ts';
import { homeStyles } from './home-styles.ts';
import { joinProgress, joinRemedies, type JoinState } from './join-status.ts';

const ICON = document.querySelector<HTMLLinkElement>('link[rel=icon]')?.href;

@customElement('arcade-home')
export class Home extends LitElement {
  /** The room that is being tried, or why the last one closed or could not be entered. */
  @property({ attribute: false }) join: JoinState = {};
  @property({ attribute: false }) connecting = false;
  @state() private mistyped = false;
  @state() private isKeptOffline = false;

  static override styles = [sharedStyles, homeStyles];

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('join')) this.mistyped = false;
    // Without it, the rooms still open by their links.
    if (!this.hasUpdated && recentRooms().length > 0) import('./recent-rooms.ts').catch(() => {});
  }

  override firstUpdated(): void {
    void offlineReady().then(() => (this.isKeptOffline = true));
  }

  private onJoin(event: SubmitEvent): void {
    event.preventDefault();
    const text = this.renderRoot.querySelector('input')!.value;
    if (isReplayLink(text)) return emit(this, 'watch-replay', { text });
    const code = parseCode(text);
    this.mistyped = !code;
    if (code) emit(this, 'join-room', code);
  }

  private renderGame(game: Game): TemplateResult {
    const { title, tagline } = rendererOf(game.id);
    const seats = game.settingSpecs.seats;
    return html`<li class="panel">
      <arcade-board silent aria-hidden="true" .source=${demoOf(game)}></arcade-board>
      <div>
        <h2><button @click=${() => emit(this, 'host-room', game)}>${title}</button></h2>
        <p class="muted">${tagline}</p>
        <p class="foot">
          <span class="caption">${seats.kind === 'integer' ? `1–${seats.max} players` : ''}</span>
          <span class="play" aria-hidden="true">Play</span>
        </p>
      </div>
    </li>`;
  }

  override render(): TemplateResult {
    const problem = this.mistyped ? REFUSALS['bad-code'] : this.join.problem;
    return html`
      <div class="row top">
        ${ICON && html`<img src=${ICON} alt="" width="44" height="44" />`}
        <h1 class="grow" tabindex="-1">${document.title}</h1>
        <arcade-tools></arcade-tools>
      </div>
      <div class="hero">
        <div>
          <p class="pitch"><span>Pick a game.</span> <span>Send the link.</span> <span>Play.</span></p>
          <p class="muted">
            Alone, on one keyboard, or with friends anywhere. No account, nothing to install.
          </p>
        </div>
        <form @submit=${this.onJoin}>
          <label class="caption" for="code">Join code</label>
          <div class="row">
            <input
              id="code"
              class="grow"
              placeholder="XXXX-XXXX"
              autocomplete="off"
              autocapitalize="characters"
              spellcheck="false"
              .value=${this.join.code ? formatCode(this.join.code) : ''}
            />
            <button class="primary">Join</button>
          </div>
          <p class="muted" role="status">${translatable(this.connecting ? joinProgress(this.join) : '')}</p>
          <p class="problem" role="alert">${translatable(problem)}</p>
          ${this.mistyped ? '' : joinRemedies(this, this.join)}
        </form>
      </div>
      <ul>
        ${newestGames(games).map((game) => this.renderGame(game))}
      </ul>
      <div class="stack">
        <arcade-recent-rooms></arcade-recent-rooms>
        <div class="row more">
          <button
            class="quiet"
            ?hidden=${!findGame(games, DAILY.game)}
            @click=${() => openDialog(this, 'daily')}
          >
            Daily game
          </button>
          <button class="quiet" @click=${() => openDialog(this, 'replays')}>Replays</button>
          <button class="quiet" @click=${() => openDialog(this, 'scores')}>High scores</button>
          <button class="quiet" @click=${() => openDialog(this, 'connection')}>Test my connection</button>
          <small ?hidden=${!this.isKeptOffline}>Ready to play offline</small>
        </div>
      </div>
    `;
  }
}
