/** A token bucket: `burst` uses at once, and `perSecond` in the long run. */
export class Allowance {
  private tokens: number;
  private lastMs = -Infinity;

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
  ) {
    this.tokens = burst;
  }

  /** A `cost` beyond what is left is granted once, and paid off before the next use. */
  take(nowMs: number, cost = 1): boolean {
    this.tokens = Math.min(this.burst, this.tokens + ((nowMs - this.lastMs) * this.perSecond) / 1000);
    this.lastMs = nowMs;
    if (this.tokens < 1) return false;
    this.tokens -= cost;
    return true;
  }
}
