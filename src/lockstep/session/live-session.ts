import { addressOf } from '../../../signaling/protocol.ts';
import type { Recording } from '../log.ts';
import { personOf, type PeerId } from '../peer-id.ts';
import type { MatchView, Packet } from '../match/types.ts';
import { demandLeader } from '../lobby/intents.ts';
import { adoptRecording, startFromRecording, startMatch } from '../lobby/matches.ts';
import type { Newcomer } from '../lobby/membership.ts';
import { Room } from '../lobby/room.ts';
import { findMember, roomGame, runningMatch, type RoomState } from '../lobby/state.ts';
import { awakeClock } from './awake-clock.ts';
import { JoinAttempt } from './join-attempt.ts';
import type { LinkEnd } from '../transport/link.ts';
import { MatchRunner } from './match-runner.ts';
import { Mesh } from '../transport/mesh.ts';
import type { SessionOptions } from './options.ts';
import { MATCH, ROOM, type Message } from '../transport/framing.ts';
import { Presenter } from './presenter.ts';
import type { Failure } from './problems.ts';
import type { Intent, Session, SessionEvent, SessionView } from './session-types.ts';
import { SignalingClient, type ServerFailure } from '../transport/signaling-client.ts';
import { Topology } from './topology.ts';
import type { ConnectionFactory } from '../transport/connection.ts';

/** The room, its links and the view are seen to this often, and whenever something happens to them. */
const UPKEEP_MS = 50;

export interface SessionStart {
  code: string;
  load: string;
  openConnection: ConnectionFactory;
  /** A uint32. The simulator passes a seeded one. */
  random: () => number;
  /** For a host. */
  open?: (host: Newcomer) => RoomState;
}

/** Joins a room and its matches to the links and the clock. */
export class LiveSession implements Session {
  private readonly self: PeerId;
  private readonly now: () => number;
  private readonly random: () => number;
  private readonly room: Room;
  private readonly runner: MatchRunner;
  private readonly signaling: SignalingClient;
  private readonly mesh: Mesh;
  private readonly topology: Topology;
  private readonly presenter: Presenter;
  private readonly joinAttempt: JoinAttempt;
  private readonly listeners = new Set<(event: SessionEvent) => void>();
  private readonly events: SessionEvent[] = [];
  private readonly stopTicker: () => void;
  private upkeepMs = 0;
  private emitting = false;
  private closed = false;

  constructor(
    private readonly options: SessionOptions,
    { code, load, openConnection, random, open }: SessionStart,
  ) {
    const { games, name, secret, watch, platform } = options;
    const self = (this.self = addressOf(secret, load));
    const now = (this.now = awakeClock(() => platform.now()));
    this.random = random;
    const joinAttempt = (this.joinAttempt = new JoinAttempt(options.waitForHost));
    const newcomer = { address: self, name, wantsSeat: !watch };
    this.room = new Room(games, newcomer, open?.(newcomer));
    this.runner = new MatchRunner(self, options, this.room, (packet) => this.transmit(packet));
    this.signaling = new SignalingClient(
      { ...options, random },
      { code, secret, load },
      {
        holdsRoom: () => this.room.state !== undefined,
        failed: (reason) => this.serverFailed(reason),
        message: (message) => {
          if (message.type === 'welcome') this.presenter.refusal = undefined;
          this.mesh.hear(message);
          this.upkeepMs = 0;
        },
      },
    );
    this.mesh = new Mesh({ self, platform, openConnection, now, random }, this.signaling, {
      opened: (peer) => {
        this.room.linkOpened(peer);
        this.upkeepMs = 0;
      },
      message: (peer, message) => this.receive(peer, message),
      fast: (peer, bytes) => this.receive(peer, { tag: MATCH, bytes }),
      ended: (peer, end) => this.linkEnded(peer, end),
    });
    this.topology = new Topology(self, this.mesh, this.room);
    const { room, runner, signaling, mesh } = this;
    this.presenter = new Presenter({ self, code, games, room, runner, signaling, mesh, joinAttempt, now });
    this.stopTicker = platform.startTicker(() => this.tick());
  }

  get view(): SessionView {
    return this.presenter.view;
  }

  get match(): MatchView | undefined {
    return this.runner.match;
  }

  subscribe(listener: (event: SessionEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(intent: Intent): void {
    this.attempt(() => {
      if (intent.kind === 'start') return this.start();
      if (intent.kind !== 'pause') return this.room.send(intent);
      if (this.room.state) demandLeader(this.room.state, this.self);
      this.runner.setPaused(intent.paused);
    });
  }

  playFrom(recording: Recording, seat: number): void {
    this.attempt(() => {
      this.room.edit((draft) => {
        adoptRecording(draft, recording, seat);
        startFromRecording(draft, recording, this.random());
      });
      this.runner.takeover = { recording, seats: [seat], paused: false };
    });
  }

  resume(recording: Recording, id: number): void {
    this.attempt(() => {
      this.room.edit((draft) => startFromRecording(draft, recording, id));
      const holders = recording.simulation.seats;
      const seats = [...holders.keys()].filter((seat) => holders[seat].owner === personOf(this.self));
      this.runner.takeover = { recording, seats, paused: true };
    });
  }

  setHidden(hidden: boolean): void {
    // A phone drops the socket of a page that is out of sight, and may not say so.
    if (!hidden) this.signaling.probe();
    this.attempt(() => this.runner.setHidden(hidden));
  }

  close(failure?: Failure): void {
    if (this.closed) return;
    this.closed = true;
    this.runner.leave();
    this.room.leave();
    this.flushRoom();
    for (const peer of this.mesh.links.keys()) this.mesh.hangUp(peer);
    this.signaling.close();
    this.presenter.close(failure);
    this.events.push({ kind: 'view', view: this.view });
    this.emit();
  }

  /** A second press of Start finds the match running, and changes nothing. */
  private start(): void {
    this.room.edit((draft) => {
      const draw = { id: this.random(), seed: this.random() >>> 1 };
      if (!runningMatch(draft)) startMatch(draft, roomGame(this.options.games, draft), draw);
    });
  }

  private attempt(action: () => void): void {
    if (this.closed) return;
    try {
      action();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.events.push({ kind: 'refused', reason: error.message });
    }
    this.upkeepMs = 0;
    this.advance();
  }

  private tick(): void {
    this.mesh.tick();
    if (!this.closed) this.advance();
    else if (this.mesh.idle) this.stopTicker();
  }

  private receive(peer: PeerId, { tag, bytes }: Message): void {
    if (tag === MATCH) {
      this.runner.receive(peer, bytes);
    } else {
      this.room.receive(peer, new TextDecoder().decode(bytes));
      this.upkeepMs = 0;
    }
    this.advance();
  }

  private advance(): void {
    const due = this.now() >= this.upkeepMs;
    if (due) this.upkeep();
    if (due && this.presenter.refresh()) this.events.push({ kind: 'view', view: this.view });
    for (const event of this.runner.step()) {
      if (event.kind === 'abuse') this.room.reportAbuse(event.peer);
      this.events.push(event);
    }
    if (this.view.phase === 'playing' && this.match?.ended) this.upkeepMs = 0;
    const failure = this.room.exclusion ?? (this.room.state ? undefined : this.joinVerdict());
    if (failure) this.close(failure);
    this.emit();
  }

  private upkeep(): void {
    const { room, runner, signaling } = this;
    const nowMs = this.now();
    this.upkeepMs = nowMs + UPKEEP_MS;
    signaling.tick(nowMs);
    // Neighbours must hear of each step before any packet that follows from it.
    this.tickRoom(nowMs);
    if (runner.dropStale()) this.tickRoom(nowMs);
    runner.beginPlanned();
    runner.reconcile(nowMs);
    this.tickRoom(nowMs);
    runner.syncLinks();
    this.topology.tick(nowMs, signaling.roster, room.state && runner.core(room.state));
  }

  private tickRoom(nowMs: number): void {
    this.room.tick(nowMs);
    this.flushRoom();
  }

  private flushRoom(): void {
    for (const output of this.room.takeOutput()) {
      if (output.kind === 'part') this.mesh.hangUp(output.peer, output.abusive);
      else this.mesh.links.get(output.to)?.send({ tag: ROOM, bytes: new TextEncoder().encode(output.text) });
    }
  }

  private transmit({ to, channel, bytes }: Packet): void {
    const link = this.mesh.links.get(to);
    if (channel === 'fast') link?.sendFast(bytes);
    else link?.send({ tag: MATCH, bytes });
  }

  private linkEnded(peer: PeerId, end: LinkEnd): void {
    this.room.linkClosed(peer);
    if (end === 'malformed') this.room.reportAbuse(peer);
    this.runner.syncLinks();
    this.joinAttempt.linkEnded(end);
    // Members that cannot link are served by a third, so only an outsider's failure is news.
    if (end === 'no-route' && this.room.state && !findMember(this.room.state, peer))
      this.presenter.routeFailed(peer);
    this.upkeepMs = 0;
  }

  private serverFailed(reason: ServerFailure): void {
    this.presenter.refusal = reason === 'unreachable' || !this.room.state ? undefined : reason;
    // With a link open, a newcomer no longer needs the server.
    if (!this.room.copy) this.joinAttempt.serverFailed(reason, this.now());
  }

  private joinVerdict(): Failure | undefined {
    const { signaling, mesh } = this;
    const untried = signaling.roster.filter((peer) => mesh.failuresWith(peer) === 0);
    const alone = signaling.status === 'online' && signaling.roster.length === 0 && mesh.links.size === 0;
    return this.joinAttempt.verdict(this.now(), {
      alone,
      unanswered: signaling.status === 'online' && !mesh.handshaking,
      hopeful: untried.length > 0 || this.room.copy !== undefined,
    });
  }

  /** Listeners may call back into the session; what that causes is told in order, after the rest. */
  private emit(): void {
    if (this.emitting) return;
    this.emitting = true;
    try {
      for (let event; (event = this.events.shift());) for (const listener of this.listeners) listener(event);
    } finally {
      this.emitting = false;
    }
  }
}
