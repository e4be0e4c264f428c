import { FRAME_MS } from '../limits.ts';
import { hasEnded } from '../simulation.ts';
import { Admissions } from './admissions.ts';
import { Beacons } from './beacons.ts';
import { Malformed } from './bytes.ts';
import type { Context } from './context.ts';
import { DesyncWatch } from './desync.ts';
import { inputOf, makeEntry, type Command } from './entry.ts';
import { Exchange } from './exchange.ts';
import { Feed } from './feed.ts';
import { Group } from './group.ts';
import { Membership } from './membership.ts';
import type { MemberMessage, OpenMessage, View } from './messages.ts';
import { Pacing } from './pacing.ts';
import type { Partner } from './partner.ts';
import type { PeerId } from '../peer-id.ts';
import type { MatchStatus } from './types.ts';
import { parsePacket, type WirePacket } from './wire.ts';

/** The longest delay and the longest debt, in frames. It bounds how far peers' streams can be apart. */
const MAX_LEAD_FRAMES = 32;

/** A late peer catches up this many frames a tick, so that it keeps sending and painting meanwhile. */
const CATCH_UP_FRAMES = 8;

/** After a longer gap between ticks it was this peer that was away, so silence proves nothing. */
const SLEEP_MS = 1000;

const RETARGET_MS = 100;

/** A shorter wait is not worth a notice. */
const NOTICEABLE_WAIT_MS = 400;

/** The role of a member of the view: it sends a stream, and confirms frames from everyone's. */
export class Player {
  readonly group: Group;
  /** Set when this peer must leave its view and follow the log of another part. */
  exit: 'merged' | 'desync-ousted' | undefined;
  private readonly pacing: Pacing;
  private readonly desync: DesyncWatch;
  private readonly exchange: Exchange;
  private readonly admissions: Admissions;
  private readonly membership: Membership;
  private readonly beacons: Beacons;
  private readonly feed: Feed;
  private readonly firstShownFrame: number;
  /** Repeated until the log shows it, since the frames that an old leader still leads would ignore it. */
  private command: Command;
  /** The first frame that carries `command`. */
  private commandFrame = 0;
  private tickedAtMs: number;
  private retargetedAtMs = -Infinity;
  private confirmedAtMs: number;

  constructor(
    private readonly context: Context,
    view: View,
    private readonly countdownMs: number,
  ) {
    const group = (this.group = new Group(context, view));
    this.tickedAtMs = context.nowMs;
    this.confirmedAtMs = context.nowMs + countdownMs;
    this.pacing = new Pacing(this.confirmedAtMs - context.confirmed * FRAME_MS);
    this.desync = new DesyncWatch(context, group);
    this.exchange = new Exchange(context, group, this.pacing, this.desync);
    this.admissions = new Admissions(context, group);
    this.membership = new Membership(context, group, this.admissions);
    this.beacons = new Beacons(context, group);
    this.feed = new Feed(context, group);
    this.firstShownFrame = context.confirmed + 1;
  }

  tick(): void {
    const elapsedMs = this.context.nowMs - this.tickedAtMs;
    this.tickedAtMs = this.context.nowMs;
    if (elapsedMs > SLEEP_MS) this.wakeUp(elapsedMs);
    this.membership.tick();
    this.desync.tick();
    if (this.desync.isOusted) this.exit = 'desync-ousted';
    this.keepTime(Math.min(elapsedMs, SLEEP_MS));
    this.exchange.send(this.sampleInputs(elapsedMs));
    this.confirmFrames();
    this.beacons.tick();
    this.feed.tick();
  }

  receive(from: PeerId, packet: WirePacket): void {
    if (packet.kind === 'open') return this.onOpenMessage(from, packet.message);
    const sender = this.group.byAddress(from);
    if (!sender) return;
    if (packet.kind === 'forward') return this.group.relay(sender, packet.stream, packet.inner);
    if (packet.kind !== 'forwarded') return this.onMemberPacket(sender, packet, true);
    const origin = this.group.byId(packet.stream);
    try {
      if (origin) this.onMemberPacket(origin, parsePacket(packet.inner), false);
    } catch (error) {
      // Either the origin or the relay is at fault, and blaming the wrong one would hand the other a weapon.
      if (!(error instanceof Malformed)) throw error;
    }
  }

  linkOpened(peer: PeerId): void {
    this.beacons.sendTo([peer]);
  }

  linkClosed(peer: PeerId): void {
    this.feed.forget(peer);
  }

  setPaused(paused: boolean): void {
    if (!this.group.leads) return;
    this.command = paused ? 'pause' : 'resume';
    this.commandFrame = this.group.own.held + 1;
  }

  sayGoodbye(): void {
    this.exchange.send(true);
    for (const partner of this.group.partners) this.group.tell(partner, { kind: 'goodbye' });
  }

  players(): PeerId[] {
    return this.group.members.map(({ address }) => address);
  }

  pendingInputs(): number[][] {
    const { own } = this.group;
    const { confirmed } = this.context;
    if (confirmed + 1 < own.stream.firstFrame) return [];
    return own.slice(confirmed, own.held).map((entry) => own.stream.seats.map((_, i) => inputOf(entry, i)));
  }

  frameFraction(): number {
    return (this.context.nowMs - this.pacing.dueMs(this.context.confirmed)) / FRAME_MS;
  }

  status(): Omit<MatchStatus, 'stalls' | 'desyncs'> {
    const { nowMs, confirmed, recording } = this.context;
    const { own, members, partners } = this.group;
    const isWaiting = nowMs - this.confirmedAtMs > NOTICEABLE_WAIT_MS && !hasEnded(recording.simulation);
    const isCounting = this.countdownMs > 0 && confirmed < this.firstShownFrame;
    const isSeated = own.stream.ticket === 0 || confirmed >= own.stream.firstFrame;
    return {
      role: isSeated ? 'playing' : 'joining',
      progress: 1,
      problem: undefined,
      countdownMs: isCounting ? Math.max(0, this.pacing.dueMs(confirmed) - nowMs) : 0,
      leader: members[0].address,
      seats: isSeated ? own.stream.seats : [],
      peers: partners.map(({ stream, pingMs, meter, forwarded }) => ({
        address: stream.address,
        seats: stream.seats,
        pingMs,
        lossPercent: meter.loss * 100,
        forwarded,
      })),
      waitingFor: partners
        .filter(({ buffer }) => isWaiting && buffer.lacks(confirmed + 1))
        .map(({ stream }) => stream.address),
      delayMs: this.pacing.delayMs,
    };
  }

  private wakeUp(sleptMs: number): void {
    const { nowMs } = this.context;
    for (const partner of this.group.partners)
      partner.heardAtMs = Math.min(nowMs, partner.heardAtMs + sleptMs);
    this.context.recovered('woke-up');
  }

  private keepTime(elapsedMs: number): void {
    const { nowMs, confirmed, recording } = this.context;
    const { own, partners, leads } = this.group;
    const { pacing } = this;
    const hasBegun = confirmed >= own.stream.firstFrame;
    if (hasBegun || leads) pacing.nudge(elapsedMs, partners);
    else pacing.originMs = partners[0].originMs ?? pacing.originMs;

    // With nobody to keep in step with, a pause need not fill the log with empty frames.
    const isResting = recording.simulation.paused && partners.length === 0 && !this.command;
    const heldMs = isResting ? pacing.holdFor(confirmed, nowMs, 0) : pacing.holdFor(confirmed + 1, nowMs);
    const isRunning = !hasEnded(recording.simulation);
    for (const partner of partners) {
      partner.forgive(elapsedMs);
      if (isRunning && partner.buffer.lacks(confirmed + 1)) partner.blameMs += Math.min(heldMs, elapsedMs);
    }

    if (nowMs - this.retargetedAtMs >= RETARGET_MS) {
      this.retargetedAtMs = nowMs;
      pacing.retarget(partners);
    }
    pacing.easeDelay(elapsedMs, hasBegun && partners.length > 0);
  }

  /** Returns whether the stream grew. */
  private sampleInputs(elapsedMs: number): boolean {
    const { nowMs, confirmed, recording, readInput } = this.context;
    const { own } = this.group;
    if (hasEnded(recording.simulation)) return false;
    const before = own.held;
    while (own.held < confirmed + MAX_LEAD_FRAMES && nowMs >= this.pacing.sampleMs(own.held + 1)) {
      this.pacing.noteTimerLateness(Math.min(elapsedMs, nowMs - this.pacing.sampleMs(own.held + 1)));
      own.push(
        makeEntry(
          own.stream.seats.map((_, i) => readInput(i)),
          this.command,
        ),
      );
    }
    return own.held > before;
  }

  private confirmFrames(): void {
    const { context, group, pacing } = this;
    for (let i = 0; i < CATCH_UP_FRAMES && !hasEnded(context.recording.simulation); i++) {
      const frame = context.confirmed + 1;
      const lateMs = context.nowMs - pacing.dueMs(frame);
      if (lateMs < 0 || frame > this.membership.holdFrame || !group.streams.holdAll(frame)) return;
      context.show(group.streams.nextFrame(context.recording.simulation));
      if (lateMs > FRAME_MS / 2 && frame >= group.own.stream.firstFrame) context.stalls++;
      if (group.partners.length > 0) this.desync.evidence.keepState();
      this.confirmedAtMs = context.nowMs;
      const isObeyed = context.recording.simulation.paused === (this.command === 'pause');
      if (isObeyed && frame >= this.commandFrame) this.command = undefined;
    }
  }

  private onMemberPacket(partner: Partner, packet: WirePacket, isDirect: boolean): void {
    if (!('tag' in packet) || packet.tag !== partner.tagIn || partner.shunned) return;
    if (packet.kind === 'inputs') this.exchange.receive(partner, packet);
    else this.onMemberMessage(partner, packet.message);
    partner.heardAtMs = this.context.nowMs;
    if (packet.kind !== 'inputs') return;
    if (isDirect) partner.heardDirectlyAtMs = this.context.nowMs;
    const wasForwarded = partner.forwarded;
    partner.forwarded = !this.group.hearsDirectly(partner);
    if (partner.forwarded && !wasForwarded) this.context.recovered('forwarded');
  }

  private onMemberMessage(partner: Partner, message: MemberMessage): void {
    switch (message.kind) {
      case 'propose':
        return this.membership.onProposal(partner, message);
      case 'answer':
        return this.membership.onAnswer(partner, message);
      case 'decision':
        return this.membership.onDecision(partner, message);
      case 'join':
        return this.admissions.onRequest(message, true);
      case 'hashes':
        return this.desync.evidence.onHashes(partner, message);
      case 'state':
        return this.desync.evidence.onState(partner, message);
      case 'goodbye':
        partner.verdict ??= 'closed';
    }
  }

  private onOpenMessage(from: PeerId, message: OpenMessage): void {
    switch (message.kind) {
      case 'who':
        return this.beacons.sendTo([from]);
      case 'doubt':
        return this.desync.onDoubt();
      case 'follow':
        return this.feed.onFollow(from, message);
      case 'join':
        if (message.address !== from) throw new Malformed('a request to join as another peer');
        return this.admissions.onRequest(message, false);
      case 'beacon':
        if (this.beacons.mustYieldTo(from, message)) this.exit = 'merged';
    }
  }
}
