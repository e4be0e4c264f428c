import { hasEnded } from '../simulation.ts';
import { Malformed } from './bytes.ts';
import type { Context } from './context.ts';
import type { DesyncWatch } from './desync.ts';
import type { Group } from './group.ts';
import { LOSSY_PER_MILLE, REPEAT_MS, wrapMs } from './link-meter.ts';
import type { Pacing } from './pacing.ts';
import type { Partner } from './partner.ts';
import { WINDOW_FRAMES } from './streams.ts';
import { makePacket, MAX_PACKET_ENTRIES, type InputPacket, type Report } from './wire.ts';

/** Often enough to reroute and to catch a desync while its states are kept; it costs two bytes a frame. */
const REPORT_MS = 250;

/** With no new input to send, as in a stall or the countdown, packets still go this often. */
const HEARTBEAT_MS = 50;

/** Sends this peer's stream to each partner and takes in theirs, with the reports that ride along. */
export class Exchange {
  constructor(
    private readonly context: Context,
    private readonly group: Group,
    private readonly pacing: Pacing,
    private readonly desync: DesyncWatch,
  ) {}

  send(hasNewInput: boolean): void {
    const { nowMs } = this.context;
    for (const partner of this.group.partners) {
      if (partner.shunned || partner.verdict) continue;
      if (hasNewInput || nowMs - partner.sentAtMs >= this.idleMs(partner)) this.sendTo(partner);
    }
  }

  receive(partner: Partner, packet: InputPacket): void {
    const { nowMs, confirmed } = this.context;
    const { own } = this.group;
    if (packet.lastFrame > confirmed + WINDOW_FRAMES && packet.entries.length > 0) {
      throw new Malformed('input for a frame in the far future');
    }
    if (packet.ack > Math.max(own.held, confirmed)) throw new Malformed('an acknowledgement of unsent input');
    partner.buffer.extend(packet.lastFrame, packet.entries);
    partner.acked = Math.max(partner.acked ?? 0, packet.ack);
    const isNewest = partner.meter.record(packet.sequence, packet.stampMs, nowMs);
    if (packet.report && isNewest) this.takeReport(partner, packet.report, packet.stampMs);
  }

  private idleMs(partner: Partner): number {
    const isUpToDate = partner.acked === this.group.own.held;
    if (isUpToDate && hasEnded(this.context.recording.simulation)) return REPORT_MS;
    const isLossy = (partner.report?.lossPerMille ?? 0) >= LOSSY_PER_MILLE;
    // A little under, so that a coarse timer still fits one repeat between two frames.
    return isLossy && !isUpToDate ? REPEAT_MS - 2 : HEARTBEAT_MS;
  }

  private sendTo(partner: Partner): void {
    const { nowMs } = this.context;
    const { own } = this.group;
    // Until it speaks, it may hold nothing or, having joined by the log, nearly everything.
    const from = partner.acked ?? own.held - MAX_PACKET_ENTRIES;
    const after = Math.min(own.held, Math.max(from, own.stream.firstFrame - 1, own.held - WINDOW_FRAMES));
    const lastFrame = Math.min(own.held, after + MAX_PACKET_ENTRIES);
    // Until the trip is known, every packet reports, so that a joiner's clock is set before its first frame.
    const isReportDue = partner.pingMs === undefined || nowMs - partner.reportSentAtMs >= REPORT_MS;
    const packet: InputPacket = {
      kind: 'inputs',
      tag: partner.tagOut,
      sequence: partner.sequence++,
      stampMs: Math.round(nowMs),
      lastFrame,
      entries: own.slice(after, lastFrame),
      ack: partner.buffer.held,
      report: isReportDue && partner.meter.measured ? this.makeReport(partner) : undefined,
    };
    partner.sentAtMs = nowMs;
    this.group.send(partner, makePacket(packet));
  }

  private makeReport(partner: Partner): Report {
    const { nowMs, confirmed } = this.context;
    const { view, members, partners } = this.group;
    partner.reportSentAtMs = nowMs;
    partner.meter.update();
    let hears = 0;
    for (const other of partners) {
      if (this.group.hearsDirectly(other)) hears |= 1 << members.indexOf(other.stream);
    }
    return {
      viewNumber: view.number,
      hears,
      transitMs: partner.meter.transitMs,
      marginMs: Math.round(partner.meter.marginMs(partners.length)),
      lossPerMille: Math.round(partner.meter.loss * 1000),
      clockMs: Math.round(nowMs - this.pacing.originMs),
      confirmed,
      claim: this.desync.claimFor(partner),
    };
  }

  private takeReport(partner: Partner, report: Report, stampMs: number): void {
    const { nowMs } = this.context;
    const { view, members } = this.group;
    partner.report = report;
    partner.reportAtMs = nowMs;
    if (report.viewNumber === view.number) {
      partner.hears = members.filter((_, i) => (report.hears >> i) & 1).map((stream) => stream.id);
    }
    // The unknown difference of the two clocks cancels in the sum of both directions.
    partner.pingMs = Math.max(0, wrapMs(report.transitMs + partner.meter.transitMs));
    const ageMs = partner.pingMs / 2 + partner.meter.excessMs(stampMs, nowMs);
    // A joiner's clock is a guess until it has heard the leader's.
    const hasBegun = report.confirmed >= partner.stream.firstFrame || partner.stream === members[0];
    partner.originMs = hasBegun ? nowMs - ageMs - report.clockMs : undefined;
    if (report.claim) this.desync.compare(partner, report.claim);
  }
}
