import type { State } from '../game.ts';
import type { Recording } from '../log.ts';
import { hasEnded, LogError } from '../simulation.ts';
import { Malformed } from './bytes.ts';
import { Conduct } from './conduct.ts';
import { Context } from './context.ts';
import { Follower } from './follower.ts';
import { Player } from './player.ts';
import type { PeerId } from '../peer-id.ts';
import type { MatchEvent, MatchOptions, MatchPlan, MatchStatus, MatchView, Packet } from './types.ts';
import { foundingView, takeoverView } from './view.ts';
import { parsePacket } from './wire.ts';

/** A peer that is dropped again within this time waits twice as long as before to ask for its seat. */
const BRIEF_STAY_MS = 30_000;
const FIRST_REJOIN_WAIT_MS = 1000;
const MAX_REJOIN_WAIT_MS = 8000;

/**
 * One peer's side of a match. It does no I/O: it takes packets, input and the time, and gives packets and
 * events. Call `tick` every few milliseconds, also after the end, while others may still need this peer.
 */
export class Match implements MatchView {
  readonly plan: MatchPlan;
  private readonly context: Context;
  private role: Player | Follower;
  private readonly conduct = new Map<PeerId, Conduct>();
  private hasLeft = false;
  private admittedAtMs = -Infinity;
  private rejoinWaitMs = 0;

  constructor(options: MatchOptions) {
    const { plan, self, recording, countdownMs } = options;
    this.plan = plan;
    this.context = new Context(options);
    if (plan.founders.some(({ address }) => address === self)) {
      const { seats, frame } = this.recording.simulation;
      const view = recording ? takeoverView(plan, seats, frame + 1, options.names[0]) : foundingView(plan);
      this.role = new Player(this.context, view, countdownMs);
    } else this.role = new Follower(this.context, {});
  }

  get recording(): Recording {
    return this.context.recording;
  }

  get ended(): boolean {
    return hasEnded(this.recording.simulation);
  }

  linkOpened(peer: PeerId): void {
    if (this.context.ignored.has(peer) || this.hasLeft) return;
    this.context.links.add(peer);
    this.role.linkOpened(peer);
  }

  /** A closed link is no goodbye: the peer may still be reached through another. */
  linkClosed(peer: PeerId): void {
    this.context.links.delete(peer);
    this.conduct.delete(peer);
    this.role.linkClosed(peer);
  }

  receive(from: PeerId, bytes: Uint8Array, nowMs: number): void {
    const { context } = this;
    if (!context.links.has(from) || this.hasLeft) return;
    context.nowMs = nowMs;
    let conduct = this.conduct.get(from);
    if (!conduct) this.conduct.set(from, (conduct = new Conduct()));
    try {
      if (conduct.admit(bytes.length, nowMs)) this.role.receive(from, parsePacket(bytes));
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      conduct.strike(nowMs);
    }
    if (!conduct.isAbusive) return;
    this.remove(from);
    context.events.push({ kind: 'abuse', peer: from });
  }

  tick(nowMs: number): void {
    if (this.hasLeft) return;
    this.context.nowMs = nowMs;
    const { role } = this;
    if (role instanceof Player) return this.tickPlayer(role);
    role.tick();
    if (!role.admittedTo) return;
    this.role = new Player(this.context, role.admittedTo, 0);
    this.admittedAtMs = nowMs;
  }

  takePackets(): Packet[] {
    return this.context.packets.splice(0);
  }

  takeEvents(): MatchEvent[] {
    return this.context.events.splice(0);
  }

  status(): MatchStatus {
    return { ...this.role.status(), stalls: this.context.stalls, desyncs: this.context.desyncs };
  }

  pendingInputs(): number[][] {
    return this.role.pendingInputs();
  }

  shown(): { frame: number; state: State } {
    const { frame, state } = this.recording.simulation;
    return { frame, state };
  }

  inputsAhead(): number[][] {
    const own = this.status().seats;
    const { seats } = this.recording.simulation;
    return this.pendingInputs().map((inputs) => seats.map((_, seat) => inputs[own.indexOf(seat)] ?? 0));
  }

  frameFraction(): number {
    return Math.max(0, Math.min(1, this.role.frameFraction()));
  }

  /** The playing peers as last known, leader first. */
  players(): PeerId[] {
    return this.role.players();
  }

  /** Empty for a spectator, which needs one link to any of the players. */
  wantedLinks(): PeerId[] {
    if (this.role instanceof Follower && !this.role.wantsSeat()) return [];
    return this.players().filter((address) => address !== this.context.self);
  }

  /** Pauses or resumes for everyone, if this peer leads. */
  setPaused(paused: boolean): void {
    if (this.role instanceof Player) this.role.setPaused(paused);
  }

  /** While locked, only people for whom the computer keeps a seat are admitted. */
  setLocked(locked: boolean): void {
    this.context.locked = locked;
  }

  /** Ignores a peer from now on. When the leader does, the computer takes that peer's seats at once. */
  remove(peer: PeerId): void {
    this.context.ignored.add(peer);
    this.linkClosed(peer);
    const partner = this.role instanceof Player ? this.role.group.byAddress(peer) : undefined;
    if (partner) partner.verdict = 'removed';
  }

  /** Queues the goodbyes. Nothing happens in this match afterwards. */
  leave(): void {
    if (this.role instanceof Player && !this.hasLeft) this.role.sayGoodbye();
    this.hasLeft = true;
  }

  private tickPlayer(player: Player): void {
    try {
      if (!player.exit) player.tick();
    } catch (error) {
      // Only a view from a dishonest source can ask for a frame that the game refuses.
      if (!(error instanceof LogError)) throw error;
      player.exit = 'desync-ousted';
    }
    if (!player.exit) return;

    const { context } = this;
    const { own, view } = player.group;
    player.sayGoodbye();
    context.recovered(player.exit);
    // If the other part never saw this peer's seats, it asks for as many new ones.
    context.names = own.stream.seats.map((seat) => view.holders[seat].name);
    const wasBrief = context.nowMs - this.admittedAtMs < BRIEF_STAY_MS;
    const longerMs = Math.min(MAX_REJOIN_WAIT_MS, Math.max(FIRST_REJOIN_WAIT_MS, 2 * this.rejoinWaitMs));
    this.rejoinWaitMs = wasBrief ? longerMs : 0;
    const joinAfterMs = context.nowMs + this.rejoinWaitMs;
    const isOusted = player.exit === 'desync-ousted';
    this.role = new Follower(context, { joinAfterMs, isOusted, fallback: context.recording });
    if (isOusted) context.recording = context.newRecording();
  }
}
