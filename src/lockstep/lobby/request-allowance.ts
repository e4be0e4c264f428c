import { TokenBucket } from '../../../signaling/token-bucket.ts';

/** Enough for a name that is sent on every key press, and for lively chat. `slack` multiplies the bursts. */
export class RequestAllowance {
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
