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

  take(nowMs: number): boolean {
    this.tokens = Math.min(this.burst, this.tokens + ((nowMs - this.lastMs) * this.perSecond) / 1000);
    this.lastMs = nowMs;
    if (this.tokens < 1) return false;
    this.tokens--;
    return true;
  }
}

/** Enough for a name that is sent on every key press, and for lively chat. `slack` multiplies the bursts. */
export class RequestAllowance {
  private readonly any: Allowance;
  private readonly chat: Allowance;

  constructor(slack = 1) {
    this.any = new Allowance(40 * slack, 15);
    this.chat = new Allowance(6 * slack, 1);
  }

  take(kind: string, nowMs: number): boolean {
    return (kind === 'chat' ? this.chat : this.any).take(nowMs);
  }
}
