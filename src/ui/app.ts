import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { formatCode, parseCode, REFUSALS } from '../../signaling/protocol.ts';
import type { Game } from '../lockstep/game.ts';
import { formatHash } from '../lockstep/hash.ts';
import { FRAMES_PER_SECOND } from '../lockstep/limits.ts';
import type { Recording } from '../lockstep/log.ts';
import { isReplayLink } from '../lockstep/replay/link-marker.ts';
import type { Intent, Session, SessionEvent, SessionView } from '../lockstep/session/session-types.ts';
import { confirmLeaving, renderDialog, type Dialog } from './dialogs.ts';
import { findOpenDialog, focusedElement } from './focus.ts';
import { joiningScreen, type JoinState } from './home/join-status.ts';
import { learnKeyboardLayout } from './input/key-sets.ts';
import './lobby/lobby.ts';
import './match/match-screen.ts';
import type { MatchScreen } from './match/match-screen.ts';
import { loaded, notify } from './notices.ts';
import { keepOffline } from './offline/releases.ts';
import { BackButton } from './session/back-button.ts';
import { hasJustEnded, roomOfTab, type KeptRoom } from './session/kept-rooms.ts';
import { SessionController } from './session/session-controller.ts';
import { sharedStyles } from './styles.ts';

const HOST_RELOAD_MS = 10_000;

type Phase = 'home' | 'lobby' | 'playing' | 'over' | 'replay';
type ReplayInput = { text?: string; file?: File };

const NOT_JOINING: JoinState = {};

/** The root: it owns the session, follows the address bar, and picks the screen. */
export class App extends LitElement {
  @state() private view: SessionView | undefined;
  @state() private replay: ReplayInput | undefined;
  @state() private dialog: Dialog | undefined;
  /** Why the last room closed or could not be entered. */
  @state() private failure: JoinState | undefined;
  /** The room that is about to be opened again. */
  @state() private reopening: KeptRoom | undefined;
  @state() private hasHome = false;
  private controller: SessionController | undefined;
  private readonly back = new BackButton(() => this.closeTop());
  private isOutdated = false;

  static override styles = [
    sharedStyles,
    css`
      .joining {
        padding: 35vh 24px 0;
        text-align: center;
      }
      dialog h2 {
        font-size: 22px;
      }
    `,
  ];

  get session(): Session | undefined {
    return this.controller?.session;
  }

  private get phase(): Phase {
    const phase = this.view?.phase;
    if (this.replay) return 'replay';
    return phase === 'lobby' || phase === 'playing' || phase === 'over' ? phase : 'home';
  }

  constructor() {
    super();
    const on = <T>(type: string, handle: (detail: T) => void): void =>
      this.addEventListener(type, (event) => handle((event as CustomEvent<T>).detail));
    on('host-room', (game: Game) => this.enter(() => SessionController.host(game.id)));
    on('join-room', (code: string) => this.join(code));
    on('leave-room', () => this.askToLeave(() => this.goHome()));
    on('room-intent', (intent: Intent) => this.session?.send(intent));
    on('open-dialog', (dialog: Dialog) => this.showDialog(dialog));
    on('watch-replay', (replay: ReplayInput) => this.watch(replay));
    on('close-replay', () => this.closeReplay());
    on('replay-frame', ({ frame, hash }: { frame: number; hash: string }) => this.showFrame(frame, hash));
    on('play-from', ({ recording, seat }: { recording: Recording; seat: number }) =>
      this.playFrom(recording, seat),
    );

    addEventListener('hashchange', () => this.followAddress());
    // Also fires on a page that comes back from the browser's back-forward cache.
    addEventListener('pageshow', () => this.followAddress());
    addEventListener('pagehide', () => this.detach()?.suspend());
    document.addEventListener('visibilitychange', () => this.controller?.setHidden(document.hidden));
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => this.onDrop(event));
    void learnKeyboardLayout();
    keepOffline(() => {
      this.isOutdated = true;
      this.requestUpdate();
    });
    this.followAddress();
  }

  private followAddress(): void {
    const code = parseCode(location.hash);
    const current = (this.view ?? this.reopening)?.code;
    if (code && code === current) return;
    const { href, hash } = location;
    // The address is that of the room for as long as the player may choose to stay in it.
    if (current) this.back.showUrl(`#${formatCode(current)}`);
    if (isReplayLink(hash)) return void (hash === this.replay?.text || this.watch({ text: hash }));
    this.askToLeave(() => {
      this.back.showUrl(href);
      if (code) return this.join(code);
      this.leave();
      this.failure = location.hash ? { problem: REFUSALS['bad-code'] } : undefined;
    });
  }

  private join(code: string): void {
    const kept = roomOfTab(code);
    if (kept && hasJustEnded(kept)) void this.reopen(kept);
    else this.enter(() => SessionController.join(code));
  }

  private async reopen(room: KeptRoom): Promise<void> {
    this.leave();
    this.reopening = room;
    const open = await SessionController.prepareReopening(room);
    if (this.reopening === room) this.enter(open);
  }

  private askToLeave(leave: () => void): void {
    if (!this.controller?.isPlaying) return leave();
    const isAlone = this.view!.room!.members.length === 1;
    const cost = isAlone ? 'The match ends without a result.' : 'The computer plays on in your place.';
    this.dialog = confirmLeaving('Leave the match', cost, leave);
  }

  /** It takes a room of its own, so any other is left, unless that too was opened only to play from a recording. */
  private playFrom(recording: Recording, seat: number): void {
    const play = (): void => {
      this.enter(() => SessionController.host(recording.game.id));
      this.session!.playFrom(recording, seat);
    };
    const room = this.view?.room;
    if (!room || (room.members.length === 1 && this.session!.match && room.matchSeatIds.length === 0)) play();
    else this.dialog = confirmLeaving('Leave the room', 'This game is played alone, in a new room.', play);
  }

  /** What Back does. Returns false if only the home page is on show. */
  private closeTop(): boolean {
    if (!this.hasScreenToClose) return false;
    const dialog = findOpenDialog(this.renderRoot);
    if (dialog) dialog.close();
    else if (this.replay) this.closeReplay();
    else if (!this.renderRoot.querySelector<MatchScreen>('arcade-match')?.closeMenu())
      this.askToLeave(() => this.goHome());
    // Puts the guard back.
    this.requestUpdate();
    return true;
  }

  private get hasScreenToClose(): boolean {
    return !!(this.dialog ?? this.replay ?? this.view ?? this.reopening ?? this.failure);
  }

  /** A dialog that was still loading when another opened gives way to it. */
  private showDialog(dialog: Dialog): void {
    if (!findOpenDialog(this.renderRoot)) this.dialog = dialog;
  }

  /** The old room is left before the new one is opened, as both keep themselves in this tab's storage. */
  private enter(open: () => SessionController): void {
    this.leave();
    const controller = (this.controller = open());
    this.failure = this.replay = undefined;
    this.back.guard();
    this.back.showUrl(`#${formatCode(controller.session.view.code)}`);
    controller.session.subscribe((event) => controller === this.controller && this.onSessionEvent(event));
    this.onView(controller.session.view);
  }

  private detach(): SessionController | undefined {
    const { controller } = this;
    this.controller = this.view = this.reopening = undefined;
    this.showFrame();
    return controller;
  }

  private leave(): void {
    this.detach()?.leave();
  }

  private goHome(): void {
    this.leave();
    this.failure = undefined;
    this.back.showUrl(location.pathname + location.search);
  }

  private onSessionEvent(event: SessionEvent): void {
    if (event.kind === 'view') this.onView(event.view);
    if (event.kind === 'frame' && event.frame % FRAMES_PER_SECOND === 0)
      this.showFrame(event.frame, formatHash(event.hash));
  }

  private onView(view: SessionView): void {
    if (view.phase === 'closed') {
      const { roomToReopen } = this.controller!;
      if (roomToReopen) return void this.reopen(roomToReopen);
      // The address keeps the code, so a reload tries it again.
      this.leave();
      this.failure = view;
      return;
    }
    if (view.waiting === 'host' && this.view?.waiting !== 'host') this.reopenIfHostStaysAway(view.code);
    const hasMoved = view.phase !== this.view?.phase;
    this.view = view;
    if (!hasMoved) return;
    if (view.phase === 'playing') this.replay = undefined;
    if (view.phase === 'playing' || view.phase === 'over') this.dialog = undefined;
    if (!this.replay) this.showLastFrame();
  }

  /** For a guest who reloaded in a match: the host may be reloading too, and only its page has the match. */
  private reopenIfHostStaysAway(code: string): void {
    const [{ controller }, kept] = [this, roomOfTab(code)];
    if (kept)
      setTimeout(
        () => controller === this.controller && !this.view?.room && this.reopen(kept),
        HOST_RELOAD_MS,
      );
  }

  private showLastFrame(): void {
    const last = this.view?.phase === 'over' ? this.session!.match!.recording.simulation : undefined;
    this.showFrame(last?.frame, last && formatHash(last.hash));
  }

  private showFrame(frame?: number, hash?: string): void {
    this.reflect('frame', frame?.toString());
    this.reflect('hash', hash);
  }

  private reflect(name: string, value: string | undefined): void {
    if (value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, value);
  }

  private onDrop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    this.watch({ file });
  }

  private async watch(replay: ReplayInput): Promise<void> {
    if (!(await loaded(import('./viewer/viewer.ts')))) return;
    if (this.phase === 'playing')
      return notify('A match is running: finish or leave it, then open the replay.');
    this.dialog = undefined;
    this.replay = replay;
  }

  private closeReplay(): void {
    if (isReplayLink(location.hash)) this.back.showUrl(location.pathname + location.search);
    this.replay = undefined;
    this.showLastFrame();
  }

  /** A guest on the way in needs no home page, unless the wait may be long. */
  override async willUpdate(): Promise<void> {
    const isPassing = (this.view ?? this.reopening) && !this.view?.waiting;
    if (this.hasHome || this.phase !== 'home' || isPassing) return;
    this.hasHome = !!(await loaded(import('./home/home.ts')));
  }

  override updated(changed: PropertyValues): void {
    const { phase } = this;
    if (this.isOutdated && phase === 'home' && !this.controller && !this.reopening && !this.dialog)
      location.reload();
    if (changed.has('dialog')) this.renderRoot.querySelector('dialog')?.showModal();
    if (this.dialog) this.controller?.pause.cover();
    if (changed.get('hasHome') === false && this.failure) void this.focusScreen();
    if (this.hasScreenToClose) this.back.guard();
    this.reflect('code', this.view?.room && formatCode(this.view.code));
    const before = this.getAttribute('phase');
    if (before === phase) return;
    this.reflect('phase', phase);
    if (before && phase !== 'over') this.focusScreen();
  }

  /** The control that had the focus is gone with the old screen. */
  private async focusScreen(): Promise<void> {
    const screen = this.renderRoot.querySelector<LitElement>('main > *')!;
    await screen.updateComplete;
    scrollTo(0, 0);
    // Whoever was in the middle of a message goes on typing it.
    if (!(focusedElement() instanceof HTMLInputElement)) screen.renderRoot?.querySelector('h1')?.focus();
  }

  private renderScreen(): unknown {
    const { view, controller, replay, failure, reopening } = this;
    switch (this.phase) {
      case 'home':
        if (!this.hasHome) return joiningScreen(view ?? reopening ?? failure ?? NOT_JOINING);
        return html`<arcade-home
          .join=${view ?? reopening ?? failure ?? NOT_JOINING}
          .connecting=${!!(view ?? reopening)}
        ></arcade-home>`;
      case 'lobby':
        return html`<arcade-lobby .view=${view}></arcade-lobby>`;
      case 'replay':
        return keyed(
          replay,
          html`<arcade-viewer translate="no" .text=${replay!.text} .file=${replay!.file}></arcade-viewer>`,
        );
      default: {
        const { match } = controller!.session;
        return keyed(
          match,
          html`<arcade-match .view=${view} .controller=${controller} .match=${match}></arcade-match>`,
        );
      }
    }
  }

  private onDialogClosed(): void {
    this.dialog = undefined;
    // The lobby names each player's keys, which may just have changed.
    this.view &&= { ...this.view };
  }

  override render(): TemplateResult {
    return html`<main>${this.renderScreen()}</main>
      ${this.dialog && renderDialog(this.dialog, () => this.onDialogClosed())}`;
  }
}
