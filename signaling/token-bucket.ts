/** A rate limit: `burst` uses at once, and `perSecond` in the long run. */
export class TokenBucket {
  private tokens: number;
  private filledAtMs = -Infinity;

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
  ) {
    this.tokens = burst;
  }

  isEmpty(nowMs: number): boolean {
    return this.fill(nowMs) < 1;
  }

  isFull(nowMs: number): boolean {
    return this.fill(nowMs) === this.burst;
  }

  /** A `cost` beyond what is left is granted once, and paid off before the next use. */
  take(nowMs: number, cost = 1): boolean {
    if (this.isEmpty(nowMs)) return false;
    this.tokens -= cost;
    return true;
  }

  private fill(nowMs: number): number {
    if (this.tokens < this.burst) {
      this.tokens = Math.min(this.burst, this.tokens + ((nowMs - this.filledAtMs) * this.perSecond) / 1000);
    }
    this.filledAtMs = nowMs;
    return this.tokens;
  }
}
