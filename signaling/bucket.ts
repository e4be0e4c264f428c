/** A token bucket: `burst` at once, and `perSecond` after that. */
export class Bucket {
  private tokens: number;

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
    private filledAtMs: number,
  ) {
    this.tokens = burst;
  }

  private fill(nowMs: number): number {
    this.tokens = Math.min(this.burst, this.tokens + ((nowMs - this.filledAtMs) * this.perSecond) / 1000);
    this.filledAtMs = nowMs;
    return this.tokens;
  }

  isEmpty(nowMs: number): boolean {
    return this.fill(nowMs) < 1;
  }

  isFull(nowMs: number): boolean {
    return this.fill(nowMs) === this.burst;
  }

  take(nowMs: number): boolean {
    if (this.isEmpty(nowMs)) return false;
    this.tokens--;
    return true;
  }
}
