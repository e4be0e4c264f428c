import * as v from 'valibot';
import { findGame } from '../../lockstep/catalog.ts';
import type { Recording } from '../../lockstep/log.ts';
import type { SessionOptions } from '../../lockstep/session/options.ts';
import type { Session, SessionEvent, SessionView } from '../../lockstep/session/session-types.ts';
import { hostSession, joinSession, makeSecret } from '../../lockstep/session/session.ts';
import { games } from '../catalog.ts';
import { SeatInputs } from '../input/seat-inputs.ts';
import { Steering } from '../input/steering.ts';
import { rememberChoice, rememberedChoice } from '../lobby/choices.ts';
import { loaded, notify } from '../notices.ts';
import { playerName, usableSettings } from '../preferences.ts';
import { playSound } from '../sound/sound.ts';
import { stored } from '../storage.ts';
import { HostActivity } from './host-activity.ts';
import {
  describeRoom,
  forgetRecentRoom,
  forgetTabRoom,
  keepRoom,
  roomOfTab,
  roomToReopen,
  type KeptRoom,
} from './kept-rooms.ts';
import { roomNews, takeoverNews } from './news.ts';
import { PauseControl } from './pause-control.ts';
import { server } from './platform.ts';
import { keepScreenOn } from './wake-lock.ts';

const savedSecret = stored('secret', 1, v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)), 'sessionStorage');
const secret = savedSecret.read() ?? makeSecret();
savedSecret.write(secret);

/** One stay in one room: its session, the controls that feed it, and what it leaves in storage. */
export class SessionController {
  readonly session: Session;
  readonly pause: PauseControl;
  readonly steering: Steering = new Steering(() => ({
    players: this.players(),
    mode: this.pause.steeringMode,
  }));
  readonly inputs = new SeatInputs(this.steering);
  private readonly activity: HostActivity;
  private readonly closed = new AbortController();
  private view: SessionView;
  /** Fetched when a match begins, since a page that is closing cannot wait for it. */
  private makeReplay: ((recording: Recording) => string) | undefined;
  private keptRoom = '';

  static host(gameId: string): SessionController {
    return new SessionController((options) => hostSession({ ...options, ...rememberedChoice(gameId) }));
  }

  /** Fetches what it takes to open a room again, and gives the function that does so. */
  static async prepareReopening({
    code,
    memory,
    match,
    ...kept
  }: KeptRoom): Promise<() => SessionController> {
    const recording =
      match && (await loaded(import('./resume.ts').then(({ recordingOf }) => recordingOf(match.replay))));
    // An update may have taken the game, its rules or its settings away.
    const game = findGame(games, kept.game, kept.rules);
    const choice = game
      ? { game: game.id, rules: game.rules, settings: usableSettings(game, kept.settings) }
      : rememberedChoice(games[0].id);
    return () => {
      const controller = new SessionController((options) =>
        hostSession({ ...options, ...choice, code, memory }),
      );
      if (recording) controller.session.resume(recording, match.id);
      return controller;
    };
  }

  static join(code: string): SessionController {
    // Whoever can open the room again must not wait for someone else to, except for a match.
    const kept = roomOfTab(code) ?? roomToReopen(code);
    const waitForHost = !kept || kept.hostHasMatch;
    return new SessionController((options) => joinSession(code, { ...options, waitForHost }));
  }

  private constructor(open: (options: SessionOptions) => Session) {
    const readInput = (seat: number): number => {
      const input = this.inputs.read(seat);
      this.activity.noteInput(seat, input);
      return input;
    };
    this.session = open({ ...server, games, name: playerName.value, secret, readInput });
    this.pause = new PauseControl(this.session);
    this.session.setHidden(document.hidden);
    this.session.subscribe((event) => this.onEvent(event));
    this.activity = new HostActivity(this.session, this.closed.signal);
    keepScreenOn(this.closed.signal);
    this.view = this.session.view;
    this.remember();
  }

  /** The room to open again, if joining failed only because its last member has gone. */
  get roomToReopen(): KeptRoom | undefined {
    const { code, failure } = this.session.view;
    if (failure === 'unknown-room') return roomOfTab(code) ?? roomToReopen(code);
    return failure === 'no-answer' || failure === 'unreachable' ? roomOfTab(code) : undefined;
  }

  /** Whether leaving now would take a player out of a running match. */
  get isPlaying(): boolean {
    return this.view.phase === 'playing' && this.players().length > 0;
  }

  setHidden(hidden: boolean): void {
    if (hidden && this.pause.steeringMode === 'resuming') this.pause.cover();
    this.session.setHidden(hidden);
    // A phone may discard a hidden tab without another word.
    if (hidden) this.keepForReload(false);
  }

  /** The page is closing, and may be loaded again. */
  suspend(): void {
    this.keepForReload(true);
    this.session.close();
  }

  leave(): void {
    if (this.view.room) forgetTabRoom();
    this.session.close();
  }

  /** For each of this device's seats in the match, its set of controls. A latecomer's go in order. */
  private players(): number[] {
    const { room, self } = this.view;
    const own = [...(room?.seats ?? []), ...(room?.queue ?? [])].filter(({ member }) => member === self);
    const inOrder = own.map(({ controls }) => controls!).sort();
    const holders = this.session.match?.recording.simulation.seats;
    return (this.session.match?.status().seats ?? []).map((seat, nth) => {
      const planned = own.find(({ id }) => id === room!.matchSeatIds[seat]);
      return (
        (planned ?? own.find(({ name }) => name === holders![seat]?.name))?.controls ?? inOrder[nth] ?? nth
      );
    });
  }

  private onEvent(event: SessionEvent): void {
    if (event.kind === 'refused') notify(event.reason);
    if (event.kind === 'warning') notify(event.text);
    if (event.kind !== 'view') return;
    if (event.view.failure === 'removed') forgetRecentRoom(event.view.code);
    if (event.view.phase === 'closed') return this.closed.abort();
    const [before, after] = [this.view, event.view];
    this.view = after;

    const news =
      before.room && after.room
        ? [...roomNews(before.room, after.room), ...takeoverNews(before.room, after.room, after.self)]
        : [];
    for (const { text, sound, shownMs } of news) {
      if (text) notify(text, shownMs);
      playSound(sound);
    }
    if (after.phase === 'playing' && before.phase !== 'playing') {
      import('./resume.ts').then(
        ({ makeReplay }) => (this.makeReplay = makeReplay),
        // Without it, a reload comes back to the lobby.
        () => {},
      );
    }
    // Outside the lobby they may be a replay's settings, which nobody here chose.
    const isHostInLobby = ({ phase, room, self }: SessionView): boolean =>
      phase === 'lobby' && room!.leader === self;
    if (isHostInLobby(before) && isHostInLobby(after)) rememberChoice(before.room!, after.room!);
    this.remember();
  }

  /** Writes only what has changed: the view is renewed with every ping, and another tab may have written since. */
  private remember(): void {
    const { room, phase } = this.view;
    if (!room) return;
    const described = describeRoom(this.view);
    const keptRoom = JSON.stringify([described, phase]);
    if (keptRoom !== this.keptRoom) keepRoom(described);
    this.keptRoom = keptRoom;
  }

  /** Only the host keeps the match, so that if all reload at once, one page takes it up again. */
  private keepForReload(isClosing: boolean): void {
    const { view, match } = this.session;
    if (!view.room || view.phase === 'closed') return;
    const keepsMatch = view.phase === 'playing' && view.room.leader === view.self;
    // Before its first frame, a takeover's log does not say whose the seat is, and the computer would get it.
    const isSeated = match?.status().seats.every((seat) => match.recording.simulation.seats[seat]?.owner);
    const replay = keepsMatch && isSeated && this.makeReplay?.(match!.recording);
    keepRoom({
      ...describeRoom(view),
      endedWithPage: isClosing && view.room.members.length === 1,
      hostHasMatch: view.phase === 'playing' && !keepsMatch,
      match: replay ? { id: match!.plan.id, replay } : undefined,
    });
  }
}
