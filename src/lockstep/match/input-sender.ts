import { hasEnded } from '../simulation.ts';
import { Backoff } from './backoff.ts';
import type { MatchContext } from './context.ts';
import type { DesyncDetector } from './desync-detector.ts';
import { WINDOW_FRAMES, type InputQueue } from './input-queue.ts';
import { LOSSY_PER_MILLE, REPEAT_MS } from './link-meter.ts';
import { makeInputPacket, MAX_PACKET_FRAMES, type InputPacket, type Report } from './packet.ts';
import type { RemotePeer } from './remote-peer.ts';
import type { TimeSync } from './time-sync.ts';

/** Often enough to catch a desync while its states are kept; it costs under two bytes a frame. */
const REPORT_MS = 250;

/** With no new input to send, as in a stall or the countdown, packets still go this often. */
const HEARTBEAT_MS = 50;

/** What was last sent to one remote peer. */
class Sent {
  sequence = 0;
  held = 0;
  atMs = -Infinity;
  reportAtMs = -Infinity;
}

/** Sends this peer's stream to each remote peer, with the reports that ride along. */
export class InputSender {
  readonly backoff = new Backoff();
  private readonly sent = new WeakMap<RemotePeer, Sent>();

  constructor(
    private readonly context: MatchContext,
    private readonly own: InputQueue,
    private readonly time: TimeSync,
    private readonly desync: DesyncDetector,
  ) {}

  send(remotes: readonly RemotePeer[]): void {
    const { framesPerPacket, repeats } = this.backoff;
    const { held } = this.own;
    for (const remote of remotes) {
      if (remote.isFenced) continue;
      let sent = this.sent.get(remote);
      if (!sent) this.sent.set(remote, (sent = new Sent()));
      const isRepeated =
        repeats && remote.acked !== held && (remote.report?.lossPerMille ?? 0) >= LOSSY_PER_MILLE;
      // A little under, so that a coarse timer still fits one repeat between two frames.
      const idleMs = isRepeated ? REPEAT_MS - 2 : HEARTBEAT_MS * framesPerPacket;
      if (held - sent.held >= framesPerPacket || this.context.nowMs - sent.atMs >= idleMs) {
        this.sendTo(remote, sent, remotes.length);
      }
    }
  }

  private sendTo(remote: RemotePeer, sent: Sent, linkCount: number): void {
    const { nowMs, transport, log } = this.context;
    const { own } = this;
    // Before its first ack it may hold nothing or, if it joined by the log, nearly all. Send the latest frames.
    const from = remote.acked ?? own.held - MAX_PACKET_FRAMES;
    const after = Math.min(own.held, Math.max(from, own.stream.firstFrame - 1, own.held - WINDOW_FRAMES));
    const { lastFrame, inputs } = own.slice(after, Math.min(own.held, after + MAX_PACKET_FRAMES));
    // Report at once while a joiner needs our clock for its first frame, or the result needs our last hash.
    const isUrgent = !remote.report?.distanceMs || hasEnded(log.simulation);
    const isReportDue = remote.meter.measured && (isUrgent || nowMs - sent.reportAtMs >= REPORT_MS);
    const packet: InputPacket = {
      tag: remote.tagOut,
      sequence: sent.sequence++,
      stampMs: Math.round(nowMs),
      lastFrame,
      inputs,
      ack: remote.queue.held,
      report: isReportDue ? this.makeReport(remote, linkCount) : undefined,
    };
    sent.held = own.held;
    sent.atMs = nowMs;
    if (isReportDue) sent.reportAtMs = nowMs;
    transport.send(remote.address, 'fast', makeInputPacket(packet, own.width));
  }

  private makeReport(remote: RemotePeer, linkCount: number): Report {
    const { nowMs, log } = this.context;
    const { meter } = remote;
    meter.update();
    return {
      transitMs: meter.transitMs,
      marginMs: Math.round(meter.marginMs(linkCount)),
      lossPerMille: Math.round(meter.loss * 1000),
      distanceMs: remote.report ? Math.max(1, Math.round(this.time.distanceMs)) : 0,
      clockMs: Math.round(nowMs - this.time.originMs),
      confirmed: log.length,
      checksum: this.desync.checksumFor(remote),
    };
  }
}
