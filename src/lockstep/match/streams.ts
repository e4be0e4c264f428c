import { NO_EVENTS, type Frame, type LogEvent } from '../frame.ts';
import type { Log } from '../log.ts';
import { composeFrame, type Simulation } from '../simulation.ts';
import { commandOf, inputOf, makeEntry } from './entry.ts';
import { TAIL_FRAMES, type Stream, type Tail, type View } from './messages.ts';
import { isActive } from './view.ts';

/** Entries are kept this far behind the confirmed frame, and accepted this far ahead of it. */
export const WINDOW_FRAMES = 256;
const RING_FRAMES = 2 * WINDOW_FRAMES;

/** The recent entries of one stream, which has no gap up to `held`. */
export class StreamBuffer {
  held: number;
  private readonly ring = new Int32Array(RING_FRAMES);

  /** A joiner takes what it has already confirmed from its log, so that it can answer a round like anyone. */
  constructor(
    public stream: Stream,
    log: Log,
  ) {
    this.held = Math.max(stream.firstFrame - 1, log.length - WINDOW_FRAMES);
    while (this.held < log.length) {
      const frame = this.held + 1;
      const inputs = stream.seats.map((seat) => log.inputAt(frame, seat));
      this.push(makeEntry(inputs, log.eventsAt(frame).find((event) => event.kind !== 'seat')?.kind));
    }
  }

  push(entry: number): void {
    this.ring[++this.held % RING_FRAMES] = entry;
  }

  /** Takes those of the entries ending at `lastFrame` that are new, unless they would leave a gap. */
  extend(lastFrame: number, entries: readonly number[]): void {
    const before = lastFrame - entries.length;
    if (before > this.held) return;
    for (let i = this.held - before; i < entries.length; i++) this.push(entries[i]);
  }

  at(frame: number): number {
    return this.ring[frame % RING_FRAMES];
  }

  slice(after: number, lastFrame: number): number[] {
    const entries: number[] = [];
    for (let frame = after + 1; frame <= lastFrame; frame++) entries.push(this.at(frame));
    return entries;
  }

  tail(): Tail {
    const after = Math.max(this.stream.firstFrame - 1, this.held - TAIL_FRAMES);
    return { stream: this.stream.id, lastFrame: this.held, entries: this.slice(after, this.held) };
  }

  lacks(frame: number): boolean {
    return this.held < frame && isActive(this.stream, frame);
  }
}

/** Every stream of a view, from which the frames of the log are put together. */
export class Streams {
  view!: View;
  private buffers: StreamBuffer[] = [];

  constructor(view: View, log: Log) {
    this.adopt(view, log);
  }

  adopt(view: View, log: Log): void {
    this.view = view;
    this.buffers = view.streams.map((stream) => {
      const buffer = this.bufferOf(stream.id) ?? new StreamBuffer(stream, log);
      buffer.stream = stream;
      if (stream.end) buffer.extend(stream.end.lastFrame, stream.end.entries);
      return buffer;
    });
  }

  bufferOf(id: number): StreamBuffer | undefined {
    return this.buffers.find((buffer) => buffer.stream.id === id);
  }

  holdAll(frame: number): boolean {
    return !this.buffers.some((buffer) => buffer.lacks(frame));
  }

  /** The frame that follows `simulation`. Call it only when `holdAll` says so. */
  nextFrame(simulation: Simulation): Frame {
    const frame = simulation.frame + 1;
    const active = this.buffers.filter(({ stream }) => isActive(stream, frame));
    const inputs: number[] = [];
    for (const buffer of active) {
      buffer.stream.seats.forEach((seat, i) => (inputs[seat] = inputOf(buffer.at(frame), i)));
    }

    const events: LogEvent[] = this.view.changes
      .filter((change) => change.frame === frame)
      .map(({ seat, holder }) => ({ kind: 'seat', seat, holder }));
    // Only the stream that leads on this very frame commands, so all peers judge its authority alike.
    const command = active.length > 0 ? commandOf(active[0].at(frame)) : undefined;
    if (command === (simulation.paused ? 'resume' : 'pause')) events.push({ kind: command });
    return composeFrame(simulation, inputs, events.length > 0 ? events : NO_EVENTS);
  }
}
