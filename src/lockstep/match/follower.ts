import { hashText } from '../hash.ts';
import { FRAME_MS } from '../limits.ts';
import type { Recording } from '../log.ts';
import { hasEnded } from '../simulation.ts';
import { outranks, STALE_BEACON_MS } from './beacons.ts';
import type { Context } from './context.ts';
import type { Message, View } from './messages.ts';
import { Subscription } from './subscription.ts';
import type { PeerId } from '../peer-id.ts';
import type { MatchStatus } from './types.ts';
import { isSound, membersOf, seatsFor, soloView } from './view.ts';
import type { WirePacket } from './wire.ts';

const JOIN_RETRY_MS = 250;

/** With no player in reach for this long, a peer that has a seat and the log carries the match on itself. */
const ORPHANED_MS = 5000;

/** A joiner that has waited this long, and cannot link to every player, is told why. */
const ROUTE_PATIENCE_MS = 8000;

/** Once can be the source's fault. From then on, each new run from the seed waits longer. */
const DIVERGENCES_BEFORE_TELLING = 2;
const DIVERGENCE_WAIT_MS = 1000;
const MAX_DIVERGENCE_WAIT_MS = 8000;

export interface FollowerOptions {
  /** The log that this peer had as a player. */
  fallback?: Recording;
  /** Keeps a peer that is dropped again and again from stalling the others each time. */
  joinAfterMs?: number;
  isOusted?: boolean;
}

/** The role of a peer outside the view: it runs a player's log, to watch or until it is admitted. */
export class Follower {
  /** Set when this peer has become a member, with the view to play in. */
  admittedTo: View | undefined;
  private readonly beacons = new Map<PeerId, { beacon: Message<'beacon'>; atMs: number }>();
  private subscription: Subscription | undefined;
  private subscribeAfterMs = -Infinity;
  private divergences: number;
  private fallback: Recording | undefined;
  private readonly joinAfterMs: number;
  private request: { viewId: number; sinceMs: number; sentAtMs: number } | undefined;
  private lastBeacon: Message<'beacon'> | undefined;
  private lastBeaconAtMs: number;
  private tickedAtMs: number;

  constructor(
    private readonly context: Context,
    { fallback, joinAfterMs = -Infinity, isOusted }: FollowerOptions,
  ) {
    this.fallback = fallback;
    this.joinAfterMs = joinAfterMs;
    this.divergences = isOusted ? DIVERGENCES_BEFORE_TELLING : 0;
    this.lastBeaconAtMs = this.tickedAtMs = context.nowMs;
    for (const peer of context.links) this.linkOpened(peer);
  }

  tick(): void {
    const { nowMs } = this.context;
    // Time spent asleep does not count as time without a player in reach.
    if (nowMs - this.tickedAtMs > STALE_BEACON_MS) this.lastBeaconAtMs = nowMs;
    this.tickedAtMs = nowMs;
    this.subscription ??= this.subscribe();
    const { subscription } = this;
    if (!subscription) return this.reviveIfOrphaned();
    subscription.tick();
    if (subscription.failure) return this.giveUp(subscription);
    if (!subscription.isLive) return;
    this.fallback = this.context.recording;
    if (subscription.hasCheckedHead) this.divergences = 0;
    if (subscription.view && this.admits(subscription.view)) this.admittedTo = subscription.view;
    else if (this.wantsSeat()) this.askToJoin(subscription.source);
  }

  receive(from: PeerId, packet: WirePacket): void {
    if (packet.kind !== 'open') return;
    const { message } = packet;
    if (message.kind === 'frames' && from === this.subscription?.source) this.subscription.onFrames(message);
    if (message.kind !== 'beacon') return;
    this.beacons.set(from, { beacon: message, atMs: this.context.nowMs });
    this.lastBeaconAtMs = this.context.nowMs;
    if (from === (this.subscription?.source ?? from)) this.lastBeacon = message;
  }

  linkOpened(peer: PeerId): void {
    this.context.tell(peer, { kind: 'who' });
  }

  linkClosed(peer: PeerId): void {
    this.beacons.delete(peer);
    if (this.subscription?.source === peer) this.subscription = undefined;
  }

  players(): PeerId[] {
    return this.lastBeacon?.players ?? this.context.plan.founders.map(({ address }) => address);
  }

  wantsSeat(): boolean {
    const { recording, self: address, names, seatLimit } = this.context;
    const { simulation } = recording;
    return !hasEnded(simulation) && seatsFor(simulation.seats, { address, names }, seatLimit).length > 0;
  }

  pendingInputs(): number[][] {
    return [];
  }

  frameFraction(): number {
    return 1 - ((this.subscription?.dueMs ?? 0) - this.context.nowMs) / FRAME_MS;
  }

  status(): Omit<MatchStatus, 'stalls' | 'desyncs'> {
    const { subscription, context } = this;
    const isLive = subscription?.isLive ?? hasEnded(context.recording.simulation);
    return {
      role: isLive ? (this.wantsSeat() ? 'joining' : 'watching') : 'catching-up',
      progress: isLive ? 1 : context.confirmed / (subscription?.head ?? Infinity),
      problem: this.problem(),
      countdownMs: 0,
      leader: this.lastBeacon?.players[0],
      seats: [],
      peers: [],
      waitingFor: [],
      delayMs: 0,
    };
  }

  private problem(): MatchStatus['problem'] {
    const { nowMs, recording, self } = this.context;
    if (this.divergences >= DIVERGENCES_BEFORE_TELLING) return 'diverged';
    if (hasEnded(recording.simulation)) return undefined;
    if (nowMs - this.lastBeaconAtMs > ORPHANED_MS) return 'no-source';
    const hasWaited = this.request && nowMs - this.request.sinceMs > ROUTE_PATIENCE_MS && this.wantsSeat();
    const reached = this.playersInReach();
    return hasWaited && this.players().some((p) => p !== self && !reached.includes(p))
      ? 'no-route'
      : undefined;
  }

  private playersInReach(): PeerId[] {
    return [...this.beacons]
      .filter(([, { atMs }]) => this.context.nowMs - atMs <= STALE_BEACON_MS)
      .map(([peer]) => peer);
  }

  private subscribe(): Subscription | undefined {
    const { nowMs, self } = this.context;
    const reached = this.playersInReach();
    if (reached.length === 0 || nowMs < this.subscribeAfterMs) return undefined;
    const beaconOf = (peer: PeerId): Message<'beacon'> => this.beacons.get(peer)!.beacon;
    const best = reached.map(beaconOf).reduce((a, b) => (outranks(b, a) ? b : a));
    const sources = reached.filter((peer) => beaconOf(peer).players[0] === best.players[0]);
    // Spreads spectators over the players, and moves on to another after a failure.
    const source = sources[((hashText(self) >>> 1) + this.context.subscriptions++) % sources.length];
    this.lastBeacon = beaconOf(source);
    return new Subscription(this.context, source, this.context.subscriptions);
  }

  private giveUp({ failure, source }: Subscription): void {
    const { context } = this;
    this.subscription = undefined;
    if (failure !== 'diverged') return;
    context.tell(source, { kind: 'doubt' });
    context.recording = context.newRecording();
    context.recovered('started-over');
    this.subscribeAfterMs =
      context.nowMs + Math.min(MAX_DIVERGENCE_WAIT_MS, this.divergences++ * DIVERGENCE_WAIT_MS);
  }

  private admits(view: View): boolean {
    const { self, ticket, confirmed, seatLimit } = this.context;
    const own = membersOf(view).find(({ address }) => address === self);
    return (
      this.request !== undefined &&
      own?.ticket === ticket &&
      own.firstFrame > confirmed &&
      isSound(view, seatLimit)
    );
  }

  private askToJoin(source: PeerId): void {
    const { context } = this;
    const { nowMs, self: address, names } = context;
    const { viewId, players } = this.lastBeacon!;
    if (nowMs < this.joinAfterMs || players.includes(address)) return;
    if (this.request?.viewId !== viewId) {
      context.ticket++;
      this.request = { viewId, sinceMs: this.request?.sinceMs ?? nowMs, sentAtMs: -Infinity };
    }
    if (nowMs - this.request.sentAtMs < JOIN_RETRY_MS) return;
    this.request.sentAtMs = nowMs;
    const reaches = this.playersInReach().filter((peer) => players.includes(peer));
    context.tell(source, { kind: 'join', viewId, address, ticket: context.ticket, names, reaches });
  }

  private reviveIfOrphaned(): void {
    const { context, fallback } = this;
    if (!fallback || context.nowMs - this.lastBeaconAtMs <= ORPHANED_MS) return;
    context.recording = fallback;
    const self = { address: context.self, ticket: context.ticket + 1, names: context.names };
    const view = soloView(
      fallback.simulation.seats,
      { ...self, firstFrame: context.confirmed + 1 },
      context.seatLimit,
    );
    if (view.streams[0].seats.length === 0) {
      this.fallback = undefined;
      return;
    }
    context.ticket++;
    context.recovered('revived');
    this.admittedTo = view;
  }
}
