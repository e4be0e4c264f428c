// Gives this tab a bad network, beneath the engine, which is left exactly as players get it.

export interface LinkConditions {
  roundTripMs: number;
  /** Of the packets in each direction. */
  lossPercent: number;
}

/** A reliable channel notices a loss about a round trip and this much later, and sends again. */
const LOSS_DETECTION_MS = 100;

/** One direction of one channel. */
export class Lane {
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly conditions: LinkConditions,
    private readonly isReliable: boolean,
    private readonly random = Math.random,
  ) {}

  carry(deliver: () => void): void {
    const { roundTripMs, lossPercent } = this.conditions;
    const isLost = this.random() * 100 < lossPercent;
    if (isLost && !this.isReliable) return;
    const delayMs = roundTripMs / 2 + (isLost ? roundTripMs + LOSS_DETECTION_MS : 0);
    // No timer without need: a hidden tab's are slowed to one a second.
    const due = delayMs > 0 ? new Promise((resolve) => setTimeout(resolve, delayMs)) : undefined;
    this.queue = Promise.all([this.queue, due]).then(() => queueMicrotask(deliver));
  }
}

/** Makes every data channel of this page follow `conditions`, which may change at any time. */
export function degradeLinks(conditions: LinkConditions): void {
  const { prototype } = RTCDataChannel;
  const laneFor = (channel: RTCDataChannel): Lane => new Lane(conditions, channel.maxRetransmits !== 0);
  const outgoing = new WeakMap<RTCDataChannel, Lane>();

  const send = prototype.send as (data: unknown) => void;
  prototype.send = function (this: RTCDataChannel, data: unknown): void {
    if (!outgoing.has(this)) outgoing.set(this, laneFor(this));
    // The sender may use its buffer again.
    const copy = data instanceof Uint8Array ? Uint8Array.from(data) : data;
    outgoing.get(this)!.carry(() => this.readyState === 'open' && send.call(this, copy));
  };

  const onmessage = Object.getOwnPropertyDescriptor(prototype, 'onmessage')!;
  Object.defineProperty(prototype, 'onmessage', {
    ...onmessage,
    set(this: RTCDataChannel, handle: ((event: MessageEvent) => void) | null) {
      const lane = laneFor(this);
      onmessage.set!.call(this, handle && ((event: MessageEvent) => lane.carry(() => handle(event))));
    },
  });
}
