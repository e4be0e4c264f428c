import { MAX_PLAYING_PEERS, MAX_SPECTATORS } from '../limits.ts';
import type { Context } from './context.ts';
import type { Group } from './group.ts';
import { CHUNK_FRAMES, type Message } from './messages.ts';
import type { PeerId } from '../peer-id.ts';

/** The back-pressure: a follower is sent at most a minute of log beyond what it has applied. */
export const FEED_WINDOW_FRAMES = 1800;

/** Each side of a feed speaks at least this often. */
export const FEED_KEEP_ALIVE_MS = 500;
export const FEED_TIMEOUT_MS = 2500;

/** Live frames go out in threes, which costs a spectator a tenth of a second and saves two messages. */
export const FEED_BATCH_FRAMES = 3;
const FEED_BATCH_MS = 150;

/** Keeps a catching-up follower from costing this player more than a moment of any tick. */
const CHUNKS_PER_TICK = 3;

interface Subscriber {
  serial: number;
  applied: number;
  sent: number;
  sentAtMs: number;
  heardAtMs: number;
  /** The view in which it was last told of its admission. */
  welcomedIn: number | undefined;
}

/** Serves the confirmed log to spectators and joiners. The match never waits for them. */
export class Feed {
  private readonly subscribers = new Map<PeerId, Subscriber>();

  constructor(
    private readonly context: Context,
    private readonly group: Group,
  ) {}

  onFollow(from: PeerId, { serial, frame, digest }: Message<'follow'>): void {
    const { nowMs, recording, confirmed } = this.context;
    const known = this.subscribers.get(from);
    if (known?.serial === serial) {
      known.applied = Math.min(frame, known.sent);
      known.heardAtMs = nowMs;
    } else if (known || this.subscribers.size < MAX_PLAYING_PEERS + MAX_SPECTATORS) {
      // A follower whose log is not the start of this one begins again from the seed.
      const sent = frame <= confirmed && digest === recording.log.digestAt(frame) ? frame : 0;
      const times = { sentAtMs: -Infinity, heardAtMs: nowMs };
      this.subscribers.set(from, { serial, applied: sent, sent, ...times, welcomedIn: undefined });
    }
  }

  forget(address: PeerId): void {
    this.subscribers.delete(address);
  }

  tick(): void {
    for (const [address, subscriber] of this.subscribers) {
      const isGone = this.context.nowMs - subscriber.heardAtMs > FEED_TIMEOUT_MS;
      // A repair can shorten the log.
      if (isGone || subscriber.sent > this.context.confirmed) this.subscribers.delete(address);
      else
        for (let i = 0; i < CHUNKS_PER_TICK && this.isDue(address, subscriber); i++)
          this.send(address, subscriber);
    }
  }

  private isDue(address: PeerId, { sent, applied, sentAtMs, welcomedIn }: Subscriber): boolean {
    const { nowMs, confirmed } = this.context;
    if (sent + CHUNK_FRAMES > applied + FEED_WINDOW_FRAMES) return false;
    if (confirmed - sent >= FEED_BATCH_FRAMES) return true;
    if (nowMs - sentAtMs >= (confirmed > sent ? FEED_BATCH_MS : FEED_KEEP_ALIVE_MS)) return true;
    return welcomedIn !== this.group.view.id && this.isAwaited(address);
  }

  /** Admitted, but yet to send its first input packet. */
  private isAwaited(address: PeerId): boolean {
    const partner = this.group.byAddress(address);
    return partner !== undefined && partner.acked === undefined;
  }

  private send(address: PeerId, subscriber: Subscriber): void {
    const { recording, confirmed: head, nowMs } = this.context;
    const after = subscriber.sent;
    const last = Math.min(head, after + CHUNK_FRAMES);
    const chunk: Message<'frames'> = {
      kind: 'frames',
      serial: subscriber.serial,
      after,
      inputs: [],
      events: [],
      hash: recording.hashAt(last),
      digest: recording.log.digestAt(last),
      head,
    };
    for (let frame = after + 1; frame <= last; frame++) {
      const { inputs, events } = recording.log.frameAt(frame);
      chunk.inputs.push(Array.from(inputs));
      if (events.length > 0) chunk.events.push([frame, [...events]]);
    }
    if (last === head && this.isAwaited(address)) {
      chunk.view = this.group.view;
      subscriber.welcomedIn = this.group.view.id;
    }
    subscriber.sent = last;
    subscriber.sentAtMs = nowMs;
    this.context.tell(address, chunk);
  }
}
