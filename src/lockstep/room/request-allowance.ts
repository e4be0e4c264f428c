import { Allowance } from '../allowance.ts';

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
