import { hashText } from '../hash.ts';
import { LinkMeter } from './link-meter.ts';
import type { Stream } from './messages.ts';
import type { StreamBuffer } from './streams.ts';
import type { Report } from './wire.ts';

/** A peer is suspected after this long without a word by any route, or this much time spent waiting for it. */
export const PATIENCE_MS = 3000;

/** A peer heard from longer ago is not counted on, and another's proposal to drop it is believed. */
const DOUBT_MS = PATIENCE_MS / 2;

/** Waiting is forgiven at this rate, so a peer is kept if it costs the match less than a tenth of its speed. */
const FORGIVENESS = 0.1;

/** Differs for each stay of either peer, so a packet left over from an earlier one is not taken for new. */
function tagOf(matchId: number, from: Stream, to: Stream): number {
  return (hashText(`${matchId} ${from.address} ${to.address}`) + 16 * from.ticket + to.ticket) & 255;
}

/** What a playing peer knows about one other member of its view. */
export class Partner {
  readonly tagIn: number;
  readonly tagOut: number;
  readonly meter = new LinkMeter();

  /** It holds our stream up to here; undefined until it has spoken. */
  acked: number | undefined;
  sequence = 0;
  sentAtMs = -Infinity;
  reportSentAtMs = -Infinity;
  decisionSentAtMs = -Infinity;

  heardAtMs: number;
  heardDirectlyAtMs = -Infinity;
  report: Report | undefined;
  reportAtMs = -Infinity;
  /** The streams that it hears directly, by its last report. */
  hears: number[] = [];
  forwarded = false;
  pingMs: number | undefined;
  /** When its match clock read zero, on our clock. */
  originMs: number | undefined;

  /** How long the match has lately stood still for want of its input. */
  blameMs = 0;
  /** Why it has to go, when that needs no waiting. */
  verdict: 'closed' | 'removed' | undefined;
  /** A membership round has left it out: nothing more is accepted from it. */
  shunned = false;

  constructor(
    readonly buffer: StreamBuffer,
    own: Stream,
    matchId: number,
    nowMs: number,
  ) {
    this.tagIn = tagOf(matchId, buffer.stream, own);
    this.tagOut = tagOf(matchId, own, buffer.stream);
    this.heardAtMs = nowMs;
  }

  get stream(): Stream {
    return this.buffer.stream;
  }

  forgive(elapsedMs: number): void {
    this.blameMs = Math.max(0, this.blameMs - elapsedMs * FORGIVENESS);
  }

  suspicion(nowMs: number): 'closed' | 'removed' | 'silent' | 'slow' | undefined {
    if (this.verdict) return this.verdict;
    if (nowMs - this.heardAtMs > PATIENCE_MS) return 'silent';
    return this.blameMs > PATIENCE_MS ? 'slow' : undefined;
  }

  isInTouch(nowMs: number): boolean {
    return !this.shunned && !this.verdict && nowMs - this.heardAtMs <= DOUBT_MS;
  }

  isDoubted(nowMs: number): boolean {
    return !this.isInTouch(nowMs) || this.blameMs > DOUBT_MS;
  }
}
