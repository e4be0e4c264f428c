import { makeFragments, type Message } from './framing.ts';

/** A link's outgoing fragments, each kept until it is acknowledged, so that another path can send it again. */
export class Outbox {
  /** Of all that is kept, sent or not. */
  bytes = 0;
  /** Sent and not yet acknowledged. */
  bytesInFlight = 0;
  /** The number of the fragment that `take` returns. */
  next = 0;
  private acknowledged = 0;
  private readonly fragments: Uint8Array[] = [];

  get hasUnsent(): boolean {
    return this.bytesInFlight < this.bytes;
  }

  add(message: Message): void {
    for (const fragment of makeFragments(message)) {
      this.fragments.push(fragment);
      this.bytes += fragment.length;
    }
  }

  take(): Uint8Array {
    const fragment = this.fragments[this.next++ - this.acknowledged];
    this.bytesInFlight += fragment.length;
    return fragment;
  }

  /** After a rewind, `count` can be ahead of `next`: the old path delivered them after all. */
  acknowledge(count: number): void {
    if (count <= this.acknowledged) return;
    for (const { length } of this.fragments.splice(0, count - this.acknowledged)) {
      this.bytes -= length;
      if (this.acknowledged++ < this.next) this.bytesInFlight -= length;
    }
    this.next = Math.max(this.next, this.acknowledged);
  }

  /** Go-back-N: whatever is not acknowledged goes out again. */
  rewind(): void {
    this.next = this.acknowledged;
    this.bytesInFlight = 0;
  }
}
