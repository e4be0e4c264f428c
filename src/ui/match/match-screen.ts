import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { SeatHolder } from '../../lockstep/frame.ts';
import type { Recording } from '../../lockstep/log.ts';
import type { Desync, MatchStatus, MatchView } from '../../lockstep/match/types.ts';
import '../board/board.ts';
import { rendererOf } from '../catalog.ts';
import { emit } from '../events.ts';
import { iconButton } from '../icons.ts';
import { listenToKeyboard } from '../input/keyboard.ts';
import { followSwipe } from '../input/touch.ts';
import '../lobby/chat.ts';
import { howToPlay } from '../lobby/how-to-play.ts';
import '../lobby/invite.ts';
import '../lobby/players.ts';
import { loaded, notify } from '../notices.ts';
import { RoomElement } from '../room-element.ts';
import { seatNews } from '../session/news.ts';
import type { SessionController } from '../session/session-controller.ts';
import { sharedStyles } from '../styles.ts';
import '../tools.ts';
import { LiveSource } from './live-source.ts';
import { matchStyles } from './match-styles.ts';
import './pause-panel.ts';
import './result.ts';
import { situationText } from './situation.ts';
import { legends, standings } from './standings.ts';

/** The text around the board follows the match this often; the board paints by itself. */
const REFRESH_MS = 100;

/** One match, from its countdown to its result. */
@customElement('arcade-match')
export class MatchScreen extends RoomElement {
  @property({ attribute: false }) controller!: SessionController;
  @property({ attribute: false }) match!: MatchView;
  /** On a small screen, the invite, chat and network panel lie over the board on demand. */
  @state() private showsExtras = false;
  /** The latest, with the recording that its report needs: a repair replaces the match's own. */
  private desync: { desync: Desync; recording: Recording } | undefined;
  private source!: LiveSource;
  private seats: readonly SeatHolder[] = [];
  private listening: AbortController | undefined;
  private disconnect!: () => void;

  static override styles = [sharedStyles, matchStyles];

  override connectedCallback(): void {
    super.connectedCallback();
    this.source = new LiveSource(this.match, this.controller.inputs, this.controller.pause);
    const timer = setInterval(() => this.requestUpdate(), REFRESH_MS);
    const unsubscribe = this.controller.session.subscribe((event) => {
      if (event.kind === 'frame') this.source.addCues(event.cues);
      if (event.kind === 'desync') this.desync = { desync: event.desync, recording: this.match.recording };
    });
    this.disconnect = () => {
      clearInterval(timer);
      unsubscribe();
      this.listening?.abort();
    };
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.disconnect();
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('view') && changed.get('view')?.phase !== this.view.phase) this.listen();
    if (this.showsExtras) this.controller.pause.cover();
    const { seats } = this.match.recording.simulation;
    const isLive = this.match.status().role !== 'catching-up';
    if (isLive) seatNews(this.seats, seats, this.view.self).forEach((text) => notify(text));
    this.seats = isLive ? seats : [];
  }

  /** After the end, the keys belong to the page again. */
  private listen(): void {
    const { steering } = this.controller;
    steering.reset();
    this.listening?.abort();
    if (this.view.phase !== 'playing') return;
    const { signal } = (this.listening = new AbortController());
    listenToKeyboard(steering, () => this.togglePause(), signal);
    import('./lazy-parts.ts').then(
      ({ autosave, listenToGamepads, loadDaily }) => {
        void loadDaily(this.match.recording);
        autosave(this.match, signal);
        listenToGamepads(steering, signal);
      },
      // The match plays without it, and whoever asks for a replay is told.
      () => {},
    );
  }

  private togglePause(): void {
    this.controller.pause.toggle();
    this.requestUpdate();
  }

  /** Returns whether it was open. */
  closeMenu(): boolean {
    const wasOpen = this.showsExtras;
    this.showsExtras = false;
    return wasOpen;
  }

  private async saveReport(): Promise<void> {
    const { recording, desync } = this.desync!;
    (await loaded(import('./lazy-parts.ts')))?.saveDesyncReport(recording, desync);
  }

  private async saveReplay(recording: Recording): Promise<void> {
    (await loaded(import('./lazy-parts.ts')))?.saveReplay(recording);
  }

  private renderBannerTool({ role, progress }: MatchStatus): TemplateResult | undefined {
    const { failedRecording, recording } = this.match;
    const isOver = this.view.phase === 'over';
    // The result has a button for the match's own recording.
    if (failedRecording && !(isOver && failedRecording === recording))
      return html`<button @click=${() => this.saveReplay(failedRecording)}>Save replay</button>`;
    if (role === 'catching-up' && !isOver)
      return html`<progress aria-label="Caught up" value=${progress}></progress>`;
  }

  private renderBanners(status: MatchStatus): TemplateResult {
    const text = situationText(this.view, status, (address) => this.nameOf(address));
    const { desync } = this;
    const dismiss = (): void => (this.desync = undefined);
    return html`<div class="banners" role="status">
      ${text ? html`<p class="panel row">${text} ${this.renderBannerTool(status)}</p>` : ''}
      ${
        desync &&
        html`<p class="panel row problem">
          The game went out of step at frame ${desync.desync.frame}.
          <button @click=${this.saveReport}>Save report</button>${iconButton('close', 'Dismiss', dismiss)}
        </p>`
      }
    </div>`;
  }

  private renderOverlay({ seats }: MatchStatus): TemplateResult | undefined {
    const { recording } = this.match;
    if (this.view.phase === 'over') {
      return html`<div class="overlay">
        <arcade-result .view=${this.view} .recording=${recording} .ownSeats=${seats}></arcade-result>
      </div>`;
    }
    const { pause } = this.controller;
    if (pause.isPaused) return html`<arcade-pause .view=${this.view} .control=${pause}></arcade-pause>`;
  }

  private renderExtras(status: MatchStatus): TemplateResult {
    const { view } = this;
    const hasCompany = this.room.members.length > 1;
    const fold = (title: string, body: unknown, open = false): TemplateResult =>
      html`<details ?open=${open}>
        <summary>${title}</summary>
        <div class="stack">${body}</div>
      </details>`;
    return html`<div class="extras panel ${this.showsExtras ? 'shown' : ''}">
      ${this.showsExtras ? html`<arcade-tools></arcade-tools>${standings(this.match.recording.simulation, status.seats)}` : ''}
      ${fold('How to play', howToPlay(this.match.recording.game, this.match.recording.setup.settings), !hasCompany)}
      ${fold('Invite friends', html`<arcade-invite .view=${view}></arcade-invite>`)}
      ${hasCompany ? fold('Players', html`<arcade-players .view=${view}></arcade-players>`) : ''}
      ${fold('Network', html`<arcade-network .view=${view} .status=${status}></arcade-network>`, hasCompany)}
      <arcade-chat ?hidden=${!hasCompany} .view=${view}></arcade-chat>
    </div>`;
  }

  override render(): TemplateResult {
    const status = this.match.status();
    const { simulation, game } = this.match.recording;
    const { steering } = this.controller;
    const renderer = rendererOf(game.id);
    const { text, warning } = renderer.status(simulation);
    const isPlaying = this.view.phase === 'playing';
    const controls =
      renderer.controls?.(this.controller.inputs, this.source) ??
      html`<arcade-pad .steering=${steering}></arcade-pad>`;
    return html`
      <div class="title">
        ${iconButton('back', 'Leave', () => emit(this, 'leave-room'))}
        <h1 class="clip" tabindex="-1">${renderer.title}</h1>
      </div>
      <p class="status">
        <span ?hidden=${!!warning && isPlaying}>${text}</span>
        <b class="problem" role="status">${isPlaying ? warning : ''}</b>
      </p>
      <div class="tools">
        ${this.isLeader && isPlaying ? iconButton('pause', 'Pause', () => this.togglePause()) : ''}
        <arcade-tools></arcade-tools>
        <span class="menu">
          ${iconButton(this.showsExtras ? 'close' : 'menu', this.showsExtras ? 'Close menu' : 'Menu', () => (this.showsExtras = !this.showsExtras))}
        </span>
      </div>
      <arcade-board
        .source=${this.source}
        @pointerdown=${(down: PointerEvent) => followSwipe(steering, down, renderer.swipeHolds)}
      ></arcade-board>
      ${this.renderOverlay(status)} ${this.renderBanners(status)}
      <section class="legend panel" aria-label="Legend">${legends(simulation, status.seats)}</section>
      <section class="standings panel" aria-label="Standings" tabindex="0">
        ${standings(simulation, status.seats)}
      </section>
      ${this.renderExtras(status)} ${isPlaying && status.seats.length > 0 ? controls : ''}
    `;
  }
}
