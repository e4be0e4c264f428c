import type { Generator } from './generator.ts';
import type { Timeline } from './timeline.ts';

/** The quality of one direction of a link. */
export interface LinkConditions {
  /** One way. */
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

export type Mishap = 'lost' | 'burst-lost' | 'duplicated' | 'reordered' | 'retransmitted' | 'queue-full';

/** How often a reliable channel tries again while nothing gets through. */
const BLOCKED_RETRY_MS = 200;

/** A loss is noticed by later packets' acknowledgements, about a round trip and a few frames after. */
const LOSS_DETECTION_MS = 100;

/** IP, UDP, DTLS and SCTP around each message. */
const HEADER_BYTES = 93;

/** A home router's buffer. */
const QUEUE_BYTES = 64 * 1024;

/** One machine's way onto the network, which all of its paths share. */
export class Uplink {
  /** How many faults are keeping it off the network just now. */
  cuts = 0;
  kbitPerSecond = 20_000;
  private busyUntilMs = 0;

  constructor(private readonly timeline: Timeline) {}

  get queuedBytes(): number {
    return (Math.max(0, this.busyUntilMs - this.timeline.nowMs) * this.kbitPerSecond) / 8;
  }

  /** Returns when the packet has left. */
  enqueue(byteCount: number): number {
    const startMs = Math.max(this.busyUntilMs, this.timeline.nowMs);
    return (this.busyUntilMs = startMs + ((byteCount + HEADER_BYTES) * 8) / this.kbitPerSecond);
  }
}

export interface PathSurroundings {
  timeline: Timeline;
  generator: Generator;
  count(mishap: Mishap): void;
}

/** One direction between two machines, with an unreliable channel and a reliable, ordered one. */
export class Path {
  /** How many faults are cutting this path alone just now. */
  cuts = 0;
  private outage = { fromMs: 0, untilMs: 0 };
  private lastFastAtMs = 0;
  private lastReliableAtMs = 0;
  private readonly blocked: [byteCount: number, deliver: () => void][] = [];

  constructor(
    private readonly surroundings: PathSurroundings,
    private readonly from: Uplink,
    private readonly to: Uplink,
    public conditions: LinkConditions,
  ) {}

  get isCut(): boolean {
    return this.cuts + this.from.cuts + this.to.cuts > 0;
  }

  send(channel: 'fast' | 'reliable', byteCount: number, deliver: () => void): void {
    if (channel === 'fast') this.sendFast(byteCount, deliver);
    else if (!this.isCut && this.blocked.length === 0) this.transmit(byteCount, deliver);
    else if (this.blocked.push([byteCount, deliver]) === 1) this.retryBlocked();
  }

  private sendFast(byteCount: number, deliver: () => void): void {
    if (this.isCut) return;
    const { conditions, surroundings } = this;
    const { generator, timeline } = surroundings;
    if (this.from.queuedBytes > QUEUE_BYTES) return surroundings.count('queue-full');
    const leftAtMs = this.from.enqueue(byteCount);
    if (this.loses(timeline.nowMs)) return surroundings.count(conditions.burstMs ? 'burst-lost' : 'lost');
    const heldMs = generator.chance(conditions.stragglers ?? 0) ? generator.between(0, 1000) : 0;
    const atMs = leftAtMs + this.tripMs() + heldMs;
    if (atMs < this.lastFastAtMs) surroundings.count('reordered');
    this.lastFastAtMs = atMs;
    timeline.at(atMs, deliver);
    if (!generator.chance(conditions.duplication ?? 0)) return;
    surroundings.count('duplicated');
    timeline.at(atMs + generator.between(0, 200), deliver);
  }

  private retryBlocked(): void {
    this.surroundings.timeline.after(BLOCKED_RETRY_MS, () => {
      if (this.isCut) this.retryBlocked();
      else for (const message of this.blocked.splice(0)) this.transmit(...message);
    });
  }

  private transmit(byteCount: number, deliver: () => void): void {
    const { conditions, surroundings } = this;
    const { generator, timeline } = surroundings;
    let sentAtMs = this.from.enqueue(byteCount);
    for (let isLost = this.loses(timeline.nowMs); isLost; isLost = generator.chance(conditions.loss ?? 0)) {
      surroundings.count('retransmitted');
      sentAtMs += 2 * conditions.delayMs + LOSS_DETECTION_MS;
    }
    this.lastReliableAtMs = Math.max(this.lastReliableAtMs, sentAtMs + this.tripMs());
    timeline.at(this.lastReliableAtMs, deliver);
  }

  private tripMs(): number {
    const { delayMs, jitterMs } = this.conditions;
    return jitterMs
      ? Math.max(0, delayMs + this.surroundings.generator.between(-jitterMs, jitterMs))
      : delayMs;
  }

  private loses(atMs: number): boolean {
    const { generator } = this.surroundings;
    const { loss = 0, burstMs } = this.conditions;
    if (!burstMs || loss === 0) return generator.chance(loss);
    const exponential = (meanMs: number): number => -meanMs * Math.log(1 - generator.between(0, 1));
    while (this.outage.untilMs <= atMs) {
      const fromMs = this.outage.untilMs + exponential((burstMs * (1 - loss)) / loss);
      this.outage = { fromMs, untilMs: fromMs + exponential(burstMs) };
    }
    return atMs >= this.outage.fromMs;
  }
}
