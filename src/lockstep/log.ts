import { NO_EVENTS, type Frame, type LogEvent, type Setup } from './frame.ts';
import type { CueSink, Game } from './game.ts';
import { hashText, mix } from './hash.ts';
import { inputBitsOf } from './input.ts';
import { INPUT_BITS, MAX_SEATS } from './limits.ts';
import { applyFrame, copySimulation, startSimulation, type Simulation } from './simulation.ts';

/** A frame's count of seats, then its inputs. */
const STRIDE = 1 + MAX_SEATS;

function withRoom<T extends Uint8Array | Int32Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(length * 2);
  larger.set(array);
  return larger;
}

/** Frames 1 to `length`, in typed arrays: an hour of play takes a few megabytes. */
export class Log {
  length = 0;
  private inputs: Uint8Array | Int32Array;
  private digests = new Int32Array(1);
  private readonly events = new Map<number, readonly LogEvent[]>();

  constructor(readonly inputBits = INPUT_BITS) {
    this.inputs = inputBits <= 8 ? new Uint8Array(0) : new Int32Array(0);
  }

  append({ inputs, events }: Frame): void {
    const frame = ++this.length;
    this.inputs = withRoom(this.inputs, (frame + 1) * STRIDE);
    this.digests = withRoom(this.digests, frame + 1);
    let digest = this.digests[frame - 1];
    this.inputs[frame * STRIDE] = inputs.length;
    for (let seat = 0; seat < inputs.length; seat++) {
      this.inputs[frame * STRIDE + 1 + seat] = inputs[seat];
      digest = mix(digest, inputs[seat]);
    }
    if (events.length > 0) this.events.set(frame, events);
    for (const event of events) digest = mix(digest, hashText(describe(event)));
    this.digests[frame] = digest;
  }

  /** @internal */
  truncate(length: number): void {
    this.length = length;
    for (const frame of this.events.keys()) if (frame > length) this.events.delete(frame);
  }

  frameAt(frame: number): Frame {
    const inputs: number[] = [];
    for (let seat = 0; seat < this.inputs[frame * STRIDE]; seat++) inputs.push(this.inputAt(frame, seat));
    return { inputs, events: this.eventsAt(frame) };
  }

  inputAt(frame: number, seat: number): number {
    return this.inputs[frame * STRIDE + 1 + seat];
  }

  eventsAt(frame: number): readonly LogEvent[] {
    return this.events.get(frame) ?? NO_EVENTS;
  }

  /** Every frame that has events, in order. */
  eventfulFrames(): [number, readonly LogEvent[]][] {
    return [...this.events];
  }

  /** Equal for two logs that are the same up to `frame`. Unlike a hash, it does not depend on the state. */
  digestAt(frame: number): number {
    return this.digests[frame];
  }
}

function describe(event: LogEvent): string {
  if (event.kind !== 'seat') return event.kind;
  return [event.seat, event.holder.name, event.holder.owner, event.holder.bot].join();
}

/** A simulation together with all that led to it: what a replay is saved from. */
export class Recording {
  readonly log: Log;
  /** Read it anew each time: it is replaced when frames are given up. */
  simulation: Simulation;
  private hashes = new Int32Array(1);

  constructor(
    readonly game: Game,
    readonly setup: Setup,
  ) {
    this.log = new Log(inputBitsOf(game));
    this.simulation = startSimulation(game, setup);
    this.hashes[0] = this.simulation.hash;
  }

  advance(frame: Frame, cue?: CueSink): void {
    try {
      applyFrame(this.simulation, frame, cue);
    } finally {
      // A frame on which the game throws is logged too, so that the replay shows the fault.
      if (this.simulation.frame > this.log.length) {
        this.log.append(frame);
        this.hashes = withRoom(this.hashes, this.log.length + 1);
        this.hashes[this.log.length] = this.simulation.hash;
      }
    }
  }

  /** @internal Goes back to `earlier`, a copy of this recording's simulation, and forgets the frames since. */
  rewind(earlier: Simulation): void {
    this.simulation = copySimulation(earlier);
    this.log.truncate(earlier.frame);
  }

  /** The running hash after `frame`, from 0 to `log.length`. */
  hashAt(frame: number): number {
    return this.hashes[frame];
  }
}
