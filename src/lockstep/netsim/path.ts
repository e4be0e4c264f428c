import type { Dice } from './dice.ts';
import type { Timeline } from './timeline.ts';

/** The quality of one direction of a link. */
export interface Weather {
  delayMs: number;
  /** Uniform, either way. */
  jitterMs?: number;
  /** The share of packets lost. */
  loss?: number;
  /** The mean length of an outage. With it, `loss` is the share of time in outages, and not independent. */
  burstMs?: number;
  duplication?: number;
  /** The share of packets that are held back for up to a second. */
  stragglers?: number;
}

export type Mishap = 'lost' | 'burst-lost' | 'duplicated' | 'reordered' | 'retransmitted';

/** How often a reliable channel tries again while nothing gets through. */
const BLOCKED_RETRY_MS = 200;

/** A loss is noticed by later packets' acknowledgements, about a round trip and a few frames after. */
const LOSS_DETECTION_MS = 100;

/** One direction between two peers, with an unreliable channel and a reliable, ordered one. */
export class Path {
  /** How many faults are cutting this path just now. */
  cuts = 0;
  private outage = { fromMs: 0, untilMs: 0 };
  private lastFastAtMs = 0;
  private lastReliableAtMs = 0;
  private readonly blocked: (() => void)[] = [];

  constructor(
    private readonly timeline: Timeline,
    private readonly dice: Dice,
    public weather: Weather,
    private readonly note: (mishap: Mishap) => void = () => {},
  ) {}

  send(channel: 'fast' | 'reliable', deliver: () => void): void {
    if (channel === 'fast') this.sendFast(deliver);
    else if (this.cuts === 0 && this.blocked.length === 0) this.transmit(deliver);
    else if (this.blocked.push(deliver) === 1) this.retryBlocked();
  }

  private sendFast(deliver: () => void): void {
    if (this.cuts > 0) return;
    const { dice, weather, timeline } = this;
    if (this.loses(timeline.nowMs)) return this.note(weather.burstMs ? 'burst-lost' : 'lost');
    const heldMs = dice.chance(weather.stragglers ?? 0) ? dice.between(0, 1000) : 0;
    const atMs = timeline.nowMs + this.tripMs() + heldMs;
    if (atMs < this.lastFastAtMs) this.note('reordered');
    this.lastFastAtMs = atMs;
    timeline.at(atMs, deliver);
    if (!dice.chance(weather.duplication ?? 0)) return;
    this.note('duplicated');
    timeline.at(atMs + dice.between(0, 200), deliver);
  }

  private retryBlocked(): void {
    this.timeline.after(BLOCKED_RETRY_MS, () => {
      if (this.cuts > 0) this.retryBlocked();
      else for (const deliver of this.blocked.splice(0)) this.transmit(deliver);
    });
  }

  private transmit(deliver: () => void): void {
    let sentAtMs = this.timeline.nowMs;
    for (let isLost = this.loses(sentAtMs); isLost; isLost = this.dice.chance(this.weather.loss ?? 0)) {
      this.note('retransmitted');
      sentAtMs += 2 * this.weather.delayMs + LOSS_DETECTION_MS;
    }
    this.lastReliableAtMs = Math.max(this.lastReliableAtMs, sentAtMs + this.tripMs());
    this.timeline.at(this.lastReliableAtMs, deliver);
  }

  private tripMs(): number {
    const { delayMs, jitterMs = 0 } = this.weather;
    return Math.max(0, delayMs + this.dice.between(-jitterMs, jitterMs));
  }

  private loses(atMs: number): boolean {
    const { loss = 0, burstMs } = this.weather;
    if (!burstMs || loss === 0) return this.dice.chance(loss);
    const exponential = (meanMs: number): number => -meanMs * Math.log(1 - this.dice.between(0, 1));
    while (this.outage.untilMs <= atMs) {
      const fromMs = this.outage.untilMs + exponential((burstMs * (1 - loss)) / loss);
      this.outage = { fromMs, untilMs: fromMs + exponential(burstMs) };
    }
    return atMs >= this.outage.fromMs;
  }
}
