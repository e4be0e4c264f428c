import { TokenBucket } from '../../../signaling/token-bucket.ts';

/** A large packet counts as one more for each of these. */
const BYTES_PER_PACKET = 2048;

/** What one neighbour may send, of every kind. */
export class RateLimiter {
  isAbusive = false;
  /** Forwarding for fifteen lossy links takes about 900 a second, and a waking tab gets seconds of them at once. */
  private readonly packets = new TokenBucket(20_000, 2000);
  /** A few strikes are tolerated, as an honest peer's packet can fail validation if it is very late. */
  private readonly strikes = new TokenBucket(100, 1);

  /** Returns false, with a strike, for a packet beyond the rate that any honest peer needs. */
  admit(byteCount: number, nowMs: number): boolean {
    const isAllowed = this.packets.take(nowMs, 1 + byteCount / BYTES_PER_PACKET);
    if (!isAllowed) this.strike(nowMs);
    return isAllowed;
  }

  strike(nowMs: number): void {
    this.isAbusive ||= !this.strikes.take(nowMs);
  }
}

/** Enough for a name that is sent on every key press, and for lively chat. `slack` multiplies the bursts. */
export class RequestLimiter {
  private readonly any: TokenBucket;
  private readonly chat: TokenBucket;

  constructor(slack = 1) {
    this.any = new TokenBucket(40 * slack, 15);
    this.chat = new TokenBucket(6 * slack, 1);
  }

  take(kind: string, nowMs: number): boolean {
    return (kind === 'chat' ? this.chat : this.any).take(nowMs);
  }
}
