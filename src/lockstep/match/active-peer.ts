import { inputMask } from '../input.ts';
import { invariant } from '../invariant.ts';
import { FRAME_MS } from '../limits.ts';
import type { PeerId } from '../peer-id.ts';
import { composeFrame, hasEnded, type Simulation } from '../simulation.ts';
import type { MatchContext } from './context.ts';
import { DesyncDetector } from './desync-detector.ts';
import { InputQueue } from './input-queue.ts';
import { InputSender } from './input-sender.ts';
import type { Message } from './messages.ts';
import { parseInputPacket } from './packet.ts';
import { RemotePeer } from './remote-peer.ts';
import { covers, lastChange, nextEvents, type Schedule, type Stream } from './schedule.ts';
import { Speculation } from './speculation.ts';
import { TimeSync } from './time-sync.ts';

/** How far the clock runs on past the confirmed frame: long enough to bench a silent peer, even the leader. */
export const MAX_SPECULATION_FRAMES = 30;
/** With no remote peers the clock runs only this far ahead, so that a stall is not raced through later. */
const MAX_DEBT_FRAMES = 5;

/** On top of its link's margin, an input this late gets its peer benched. */
const OVERDUE_MS = 500;
/** A peer `lateMs` late for `forMs` is benched. Between two the culprit is unknown, so limits are wider. */
const SLOW = { lateMs: 100, forMs: 2000 };
const SLOW_OF_TWO = { lateMs: 600, forMs: 3000 };
const TRAILING_MS = 200;

/** Added to the round trip in `holdFrame`: time for the slowest answer, and for the decision to arrive. */
const HOLD_SLACK_MS = 150;
const MAX_HOLD_MS = 1500;
/** With no decision this long after answering, the leader may have changed, so a new round is requested. */
const UNDECIDED_MS = 1000;

/** A longer gap between ticks is a local stall, and does not count toward remote peers' lateness. */
const LONGEST_TICK_MS = 250;
const RETARGET_MS = 100;

/** The role of a peer with a live stream: it sends that, and confirms frames from everyone's. */
export class ActivePeer {
  readonly own: InputQueue;
  readonly time: TimeSync;
  readonly desync: DesyncDetector;
  /** In order of seniority. */
  remotes: RemotePeer[] = [];
  /** Frames confirmed over half a frame late. */
  stalls = 0;
  private queues: InputQueue[] = [];
  private readonly sender: InputSender;
  private readonly speculation = new Speculation();
  /** Nothing later is confirmed in this epoch, as the pending round may begin a stream or pause there. */
  private holdFrame = Infinity;
  private answeredAtMs = Infinity;
  /** The clock may run far ahead of the log: there are remote peers, or predicted frames still to confirm. */
  private runsAhead = false;
  private tickedAtMs: number;
  private retargetedAtMs = -Infinity;

  constructor(
    private readonly context: MatchContext,
    public schedule: Schedule,
    stream: Stream,
    originMs: number,
  ) {
    invariant(stream.firstFrame > context.log.length, 'a stream begins after the confirmed frame');
    this.own = new InputQueue(stream, context.log.recording.log);
    this.queues = [this.own];
    this.time = new TimeSync(originMs);
    this.desync = new DesyncDetector(context, stream);
    this.sender = new InputSender(context, this.own, this.time, this.desync);
    this.tickedAtMs = context.nowMs;
    this.adopt(schedule);
    context.log.run.keep();
  }

  get hasBegun(): boolean {
    return this.context.log.length >= this.own.stream.firstFrame;
  }

  /** Whether all that this peer has confirmed also holds under `next`, which keeps its stream. */
  canAdopt(next: Schedule): boolean {
    const confirmed = this.context.log.length;
    if (next.epoch === this.schedule.epoch) return true;
    const fits = ({ id, firstFrame, end }: Stream): boolean => {
      const queue = this.queueOf(id);
      if (!queue) return firstFrame > confirmed;
      if (!end || queue.stream.end) return true;
      return queue !== this.own && end.lastFrame >= confirmed && queue.joins(end);
    };
    const pausesInTime = next.pauses.every(
      ({ frame }) => frame > confirmed || this.schedule.pauses.some((known) => known.frame === frame),
    );
    const keepsOwn = next.streams.some(({ id }) => id === this.own.stream.id);
    return next.previousEpoch === this.schedule.epoch && keepsOwn && pausesInTime && next.streams.every(fits);
  }

  adopt(schedule: Schedule): void {
    const { log, plan, recovered } = this.context;
    const before = this.remotes;
    this.schedule = schedule;
    this.queues = schedule.streams.map((stream) => {
      const known = this.queueOf(stream.id);
      if (known && stream.end && stream.end.lastFrame > known.held) recovered('tail-filled');
      const queue = known ?? new InputQueue(stream, log.recording.log);
      queue.adopt(stream);
      return queue;
    });
    this.remotes = this.queues
      .filter((queue) => queue !== this.own && !queue.stream.end)
      .map(
        (queue) =>
          before.find((remote) => remote.queue === queue) ?? new RemotePeer(queue, this.own, plan.id),
      );
    for (const remote of this.remotes) remote.beginEpoch();
    this.holdFrame = this.answeredAtMs = Infinity;
    if (before.every((remote) => this.remotes.includes(remote))) return;
    this.retarget();
    this.time.snap();
  }

  tick(): void {
    const elapsedMs = Math.min(LONGEST_TICK_MS, this.context.nowMs - this.tickedAtMs);
    this.tickedAtMs = this.context.nowMs;
    this.desync.tick();
    this.keepTime(elapsedMs);
    this.sampleInputs(elapsedMs);
    this.sender.send(this.remotes);
    this.confirmFrames();
  }

  remoteAt(address: PeerId): RemotePeer | undefined {
    return this.remotes.find((remote) => remote.address === address);
  }

  receiveInputs(from: PeerId, bytes: Uint8Array): void {
    const { game, log, nowMs } = this.context;
    const remote = this.remoteAt(from);
    if (!remote || remote.isFenced) return;
    const packet = parseInputPacket(bytes, {
      tag: remote.tagIn,
      width: remote.queue.width,
      maxInput: inputMask(game),
    });
    const checksum = packet && remote.receive(packet, log.length, nowMs)?.checksum;
    if (checksum) this.desync.compare(remote, checksum, this.remotes);
  }

  /** An answer binds this peer until the next epoch: it fences the ended streams and stops at `holdFrame`. */
  answer({ round, end, holds }: Message<'propose'>, leader: PeerId): Message<'answer'> {
    const { log, nowMs, self, transport } = this.context;
    for (const remote of this.remotes) if (end.includes(remote.stream.id)) remote.fence();
    const kept = this.remotes.filter(({ isFenced }) => !isFenced);
    if (holds && this.holdFrame === Infinity) {
      const pingMs = Math.max(transport.pingMsTo(leader) ?? 0, ...kept.map((remote) => remote.pingMs ?? 0));
      const isAlone = kept.length === 0 && leader === self;
      const untilMs = nowMs + Math.min(MAX_HOLD_MS, pingMs + HOLD_SLACK_MS);
      this.holdFrame = Math.max(log.length, isAlone ? 0 : this.time.frameAt(untilMs));
    }
    this.answeredAtMs = nowMs;
    const tails = this.remotes
      .filter(({ isFenced }) => isFenced)
      .map(({ stream, queue }) => ({ stream: stream.id, ...queue.tail() }));
    const holdFrame = this.holdFrame < Infinity ? this.holdFrame : 0;
    return { kind: 'answer', round, confirmed: log.length, holdFrame, tails };
  }

  /** The status for the leader: which streams are overdue or slow. Undefined if there is no news. */
  complaints(): Omit<Message<'status'>, 'kind' | 'epoch'> | undefined {
    const overdue = this.remotes.filter((remote) => this.isOverdue(remote)).map(({ stream }) => stream.id);
    const slow = this.remotes.filter((remote) => this.isSlow(remote)).map(({ stream }) => stream.id);
    const isUndecided = this.context.nowMs - this.answeredAtMs > UNDECIDED_MS;
    if (!isUndecided && overdue.length + slow.length === 0) return undefined;
    return { overdue, slow, wants: isUndecided ? 'round' : undefined };
  }

  blames(peer: PeerId): boolean {
    const remote = this.remoteAt(peer);
    if (!remote || !(this.isOverdue(remote) || this.isSlow(remote))) return false;
    return this.remotes.some(
      (other) => other.hasBegun && this.overdueMs(other) < SLOW.lateMs && other.lateMs < remote.lateMs / 2,
    );
  }

  /** How long the next input that is missing from this peer has been due. */
  overdueMs({ queue }: RemotePeer): number {
    return hasEnded(this.context.log.simulation) ? 0 : this.context.nowMs - this.time.dueMs(queue.held + 1);
  }

  shown(): Simulation {
    const { simulation } = this.context.log;
    const due = Math.min(this.time.frameAt(this.context.nowMs), simulation.frame + MAX_SPECULATION_FRAMES);
    // A device that is merely behind would fall further behind by running each frame twice.
    const isLate = !this.mayConfirm(simulation.frame + 1) || this.speculation.isAheadOf(simulation);
    if (due <= simulation.frame || !isLate || hasEnded(simulation)) return simulation;
    return this.speculation.runTo(due, simulation, this.schedule, (frame) => this.inputsAt(frame));
  }

  /** People's inputs by seat. A missing input is predicted from that seat's last one. */
  inputsAt(frame: number): number[] {
    const { game, log } = this.context;
    const inputs = log.simulation.seats.map(() => 0);
    for (const queue of this.queues) {
      const { stream, held } = queue;
      if (!covers(stream, frame) || held < stream.firstFrame) continue;
      for (let i = 0; i < stream.seats.length; i++) {
        const input = queue.at(Math.min(frame, held), i);
        inputs[stream.seats[i]] = frame <= held ? input : (game.heldInput?.(input) ?? input);
      }
    }
    return inputs;
  }

  private get slowLimit(): typeof SLOW {
    return this.remotes.length > 1 ? SLOW : SLOW_OF_TWO;
  }

  private isOverdue(remote: RemotePeer): boolean {
    return remote.hasBegun && this.overdueMs(remote) > OVERDUE_MS + remote.meter.marginMs(1);
  }

  /** A slow peer's inputs arrive late; a silent peer's have stopped. A lasting desync counts as slow. */
  private isSlow(remote: RemotePeer): boolean {
    const trails =
      this.remotes.length > 1 &&
      this.isOverdue(remote) &&
      this.context.nowMs - remote.advancedAtMs < TRAILING_MS;
    return trails || remote.lateMs > this.slowLimit.forMs || this.desync.disowns(remote);
  }

  private queueOf(id: number): InputQueue | undefined {
    return this.queues.find(({ stream }) => stream.id === id);
  }

  private mayConfirm(frame: number): boolean {
    return frame <= this.holdFrame && !this.queues.some((queue) => queue.lacks(frame));
  }

  private retarget(): void {
    const { nowMs } = this.context;
    const { backoff } = this.sender;
    this.retargetedAtMs = nowMs;
    backoff.update(this.remotes, this.own.held, nowMs);
    this.time.retarget(this.remotes, nowMs, (backoff.framesPerPacket - 1) * FRAME_MS);
  }

  private keepTime(elapsedMs: number): void {
    const { nowMs, log } = this.context;
    const { time, remotes, own, schedule } = this;
    if (nowMs - this.retargetedAtMs >= RETARGET_MS) this.retarget();
    if (this.hasBegun) time.ease(remotes, nowMs, elapsedMs);
    else {
      time.follow(
        remotes.filter(({ stream }) => stream.id < own.stream.id),
        nowMs,
      );
      time.snap();
    }
    this.runsAhead = remotes.length > 0 || (this.runsAhead && time.frameAt(nowMs) > log.length + 1);
    if (this.runsAhead) {
      time.holdAt(log.length + MAX_SPECULATION_FRAMES, nowMs);
    } else {
      // Alone, a pause need not fill the log with empty frames.
      const isResting = log.simulation.paused && lastChange(schedule) <= log.length;
      time.holdAt(log.length + (isResting ? 0 : MAX_DEBT_FRAMES), nowMs);
    }
    const { lateMs } = this.slowLimit;
    for (const remote of remotes) remote.notePunctuality(this.overdueMs(remote) > lateMs, elapsedMs);
  }

  private sampleInputs(elapsedMs: number): void {
    const { context, own, time } = this;
    if (hasEnded(context.log.simulation)) return;
    while (context.nowMs >= time.sampleMs(own.held + 1)) {
      time.noteTimerLateness(Math.min(elapsedMs, context.nowMs - time.sampleMs(own.held + 1)));
      own.push(own.stream.seats.map((_, localSeat) => context.readInput(localSeat)));
    }
  }

  private confirmFrames(): void {
    const { log, nowMs, warn, isOutOfTime } = this.context;
    while (!hasEnded(log.simulation)) {
      const { simulation } = log;
      const frame = simulation.frame + 1;
      const lateMs = nowMs - this.time.dueMs(frame);
      if (lateMs < 0 || !this.mayConfirm(frame)) return;
      const events = nextEvents(this.schedule, simulation);
      log.show(
        composeFrame(simulation, this.inputsAt(frame), events, (seat, move) =>
          warn(`The bot of seat ${seat}`, move),
        ),
      );
      if (lateMs > FRAME_MS / 2 && this.hasBegun) this.stalls++;
      if (this.remotes.length > 0) log.run.keep();
      if (lateMs >= FRAME_MS && isOutOfTime()) return;
    }
  }
}
