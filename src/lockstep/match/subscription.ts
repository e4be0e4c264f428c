import { NO_EVENTS } from '../frame.ts';
import { FRAME_MS } from '../limits.ts';
import { LogError } from '../simulation.ts';
import { Malformed } from './bytes.ts';
import type { Context } from './context.ts';
import { FEED_BATCH_FRAMES, FEED_KEEP_ALIVE_MS, FEED_TIMEOUT_MS, FEED_WINDOW_FRAMES } from './feed.ts';
import type { Message, View } from './messages.ts';
import { SLICE_FRAMES } from './rerun.ts';
import type { PeerId } from '../peer-id.ts';

/** Further behind than this, frames are raced through unseen. Nearer, they play at the game's speed. */
const LIVE_FRAMES = 30;

/** Each frame of backlog beyond two batches speeds the playing up by this much. */
const HURRY = 0.05;

/** One player's feed of the confirmed log, applied as it comes and checked against that player's hashes. */
export class Subscription {
  /** The source's confirmed frame; undefined until it has answered. */
  head: number | undefined;
  /** `lost` needs a new subscription, and `diverged` a new run from the seed as well. */
  failure: 'lost' | 'diverged' | undefined;
  /** The view that admits this peer, once the log has reached the frame at which the source sent it. */
  view: View | undefined;
  /** The log has given the source's hash on a frame that was the source's newest. */
  hasCheckedHead = false;
  /** When the next frame is to be shown. */
  dueMs = 0;
  private readonly chunks: Message<'frames'>[] = [];
  private received: number;
  private heardAtMs: number;
  private asked = { atMs: -Infinity, frame: 0 };

  constructor(
    private readonly context: Context,
    readonly source: PeerId,
    private readonly serial: number,
  ) {
    this.received = context.confirmed;
    this.heardAtMs = context.nowMs;
  }

  get isLive(): boolean {
    return this.head !== undefined && this.head - this.context.confirmed <= LIVE_FRAMES;
  }

  onFrames(chunk: Message<'frames'>): void {
    const { context } = this;
    if (chunk.serial !== this.serial) return;
    if (this.head === undefined && chunk.after === 0 && this.received > 0) {
      context.recording = context.newRecording();
      context.recovered('started-over');
      this.received = 0;
    }
    if (chunk.after !== this.received) {
      this.failure = 'lost';
      return;
    }
    this.received += chunk.inputs.length;
    if (this.received > context.confirmed + FEED_WINDOW_FRAMES || this.chunks.length > FEED_WINDOW_FRAMES) {
      this.failure = 'lost';
      throw new Malformed('more of the log than was asked for');
    }
    // After running dry, wait a little, so that the next batch has come before this one is used up.
    if (this.chunks.length === 0) this.dueMs = Math.max(this.dueMs, context.nowMs + FRAME_MS);
    this.chunks.push(chunk);
    this.head = Math.max(chunk.head, this.received);
    this.heardAtMs = context.nowMs;
  }

  tick(): void {
    if (this.context.nowMs - this.heardAtMs > FEED_TIMEOUT_MS) this.failure = 'lost';
    if (this.failure) return;
    try {
      this.applyChunks();
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      this.failure = 'diverged';
    }
    this.askForMore();
  }

  private applyChunks(): void {
    const { context, chunks } = this;
    this.view = undefined;
    for (let budget = SLICE_FRAMES; chunks.length > 0 && budget > 0; budget--) {
      const chunk = chunks[0];
      const index = context.confirmed - chunk.after;
      if (index < chunk.inputs.length) {
        if (!this.applyFrame(chunk, index)) return;
        if (index + 1 < chunk.inputs.length) continue;
      }
      const { simulation, log } = context.recording;
      if (simulation.hash !== chunk.hash || log.digestAt(log.length) !== chunk.digest) {
        throw new LogError('the log does not give the hash of its source');
      }
      chunks.shift();
      this.view = chunk.view;
      this.hasCheckedHead ||= log.length === chunk.head;
    }
  }

  /** Returns false if the frame is not due yet. */
  private applyFrame(chunk: Message<'frames'>, index: number): boolean {
    const { context } = this;
    const isAdmitted = this.chunks.at(-1)!.view !== undefined;
    if (this.isLive && !isAdmitted && context.nowMs < this.dueMs) return false;
    const events = chunk.events.find(([frame]) => frame === context.confirmed + 1)?.[1] ?? NO_EVENTS;
    const frame = { inputs: chunk.inputs[index], events };
    if (this.isLive) context.show(frame);
    else context.recording.advance(frame);
    const backlog = Math.max(0, this.received - context.confirmed - 2 * FEED_BATCH_FRAMES);
    const shownAtMs = Math.min(
      context.nowMs,
      Math.max(this.dueMs, context.nowMs - FEED_BATCH_FRAMES * FRAME_MS),
    );
    this.dueMs = shownAtMs + FRAME_MS / (1 + backlog * HURRY);
    return true;
  }

  private askForMore(): void {
    const { nowMs, confirmed: frame, recording } = this.context;
    if (nowMs - this.asked.atMs < FEED_KEEP_ALIVE_MS && frame - this.asked.frame < SLICE_FRAMES) return;
    this.asked = { atMs: nowMs, frame };
    this.context.tell(this.source, {
      kind: 'follow',
      serial: this.serial,
      frame,
      digest: recording.log.digestAt(frame),
    });
  }
}
