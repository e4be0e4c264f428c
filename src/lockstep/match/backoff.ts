import { FRAME_MS } from '../limits.ts';
import type { RemotePeer } from './remote-peer.ts';

/** Acknowledgements that are this much later than the round trip explains are waiting in a queue. */
const QUEUE_MS = 180;
/** Longer than acknowledgements take to catch up after an outage. */
const LASTING_MS = 300;
/** Time for a queue to drain before the next step down. */
const SETTLING_MS = 2000;
/** Trying a higher rate costs a moment of late inputs, so it is rare. */
const CALM_MS = 120_000;
const FUTILE_MS = 30_000;
const HEARD_MS = 150;
const MAX_LEVEL = 3;

/** Sends less when this peer's uplink is full, which shows as a queue on most of its links at once. */
export class Backoff {
  private level = 0;
  private queuedSinceMs: number | undefined;
  private changedAtMs = -Infinity;
  /** After a try of a higher rate there is no old queue to wait for, so it is undone at once if it fails. */
  private isTrying = false;

  /** Whether a lossy link may get each packet twice. */
  get repeats(): boolean {
    return this.level === 0;
  }

  get framesPerPacket(): number {
    return Math.max(1, this.level);
  }

  update(remotes: readonly RemotePeer[], held: number, nowMs: number): void {
    const queued = remotes.filter(
      ({ acked = held, leastPingMs, heardAtMs }) =>
        nowMs - heardAtMs < HEARD_MS &&
        (held - acked - this.framesPerPacket) * FRAME_MS > leastPingMs + QUEUE_MS,
    );
    this.queuedSinceMs = 2 * queued.length > remotes.length ? (this.queuedSinceMs ?? nowMs) : undefined;
    const sinceChangeMs = nowMs - this.changedAtMs;
    if (nowMs - (this.queuedSinceMs ?? nowMs) > LASTING_MS) {
      if (sinceChangeMs < (this.isTrying ? 0 : SETTLING_MS)) return;
      // If sending less has not helped, the route has grown longer and there is no queue.
      if (this.level === MAX_LEVEL) this.change(0, false, nowMs + FUTILE_MS);
      else this.change(this.level + 1, false, nowMs);
    } else if (sinceChangeMs >= CALM_MS && this.level > 1) {
      // Repeats are not tried again: they double the rate, which fills a thin uplink before this could react.
      this.change(this.level - 1, true, nowMs);
    }
  }

  private change(level: number, isTrying: boolean, atMs: number): void {
    [this.level, this.isTrying, this.changedAtMs] = [level, isTrying, atMs];
  }
}
