import type { State } from '../game.ts';
import type { Recording } from '../log.ts';
import { copyState, toPlainState } from '../state.ts';
import type { Context } from './context.ts';
import type { Group } from './group.ts';
import { MAX_COMPARED_HASHES, type Message } from './messages.ts';
import type { Partner } from './partner.ts';

/** Two seconds: a desync is noticed within two reports and a round trip. */
const KEPT_STATES = 64;

/** A state is large, so a partner gets at most one in this time, however often it asks. */
const STATE_INTERVAL_MS = 2000;

/** The hashes and recent states of one run of the log. A passing fault cannot be reproduced later. */
class Trace {
  private readonly states: { frame: number; state: State }[] = [];

  constructor(readonly recording: Recording) {}

  keep(): void {
    const { frame, state } = this.recording.simulation;
    const slot = frame % KEPT_STATES;
    this.states[slot] = { frame, state: copyState(state, this.states[slot]?.state) };
  }

  firstDifference({ firstFrame, hashes }: Message<'hashes'>): number | undefined {
    const { recording } = this;
    const index = hashes.findIndex(
      (hash, i) => firstFrame + i <= recording.log.length && hash !== recording.hashAt(firstFrame + i),
    );
    return index < 0 ? undefined : firstFrame + index;
  }

  describe(frame: number, isReply: boolean): Message<'state'> {
    const kept = this.states[frame % KEPT_STATES];
    const state = kept?.frame === frame ? toPlainState(kept.state) : null;
    return { kind: 'state', frame, hash: this.recording.hashAt(frame), state, isReply };
  }
}

/** Finds, with a partner, the first frame on which they differ, and reports both states of it. */
export class Evidence {
  private live: Trace;
  /** The run that the last repair replaced. */
  private replaced: Trace | undefined;
  private reportedFrame = -1;
  private readonly stateSentAtMs = new WeakMap<Partner, number>();

  constructor(
    private readonly context: Context,
    private readonly group: Group,
  ) {
    this.live = new Trace(context.recording);
  }

  keepState(): void {
    this.live.keep();
  }

  onRepaired(): void {
    this.replaced = this.live;
    this.live = new Trace(this.context.recording);
  }

  investigate(partner: Partner, agreedFrame: number, badFrame: number): void {
    const firstFrame = Math.max(Math.min(agreedFrame, badFrame), badFrame + 1 - MAX_COMPARED_HASHES);
    const hashes: number[] = [];
    for (let frame = firstFrame; frame <= badFrame; frame++)
      hashes.push(this.context.recording.hashAt(frame));
    this.group.tell(partner, { kind: 'hashes', firstFrame, hashes });
  }

  onHashes(partner: Partner, message: Message<'hashes'>): void {
    for (const trace of this.traces()) {
      const frame = trace.firstDifference(message);
      if (frame !== undefined) return this.sendState(partner, trace, frame, false);
    }
  }

  onState(partner: Partner, theirs: Message<'state'>): void {
    const { frame } = theirs;
    const trace = this.traces().find(
      ({ recording }) => frame <= recording.log.length && recording.hashAt(frame) !== theirs.hash,
    );
    if (!trace) return;
    if (!theirs.isReply) this.sendState(partner, trace, frame, true);
    if (frame <= this.reportedFrame) return;
    this.reportedFrame = frame;
    const ours = trace.describe(frame, true);
    this.context.desyncs++;
    this.context.events.push({
      kind: 'desync',
      desync: {
        frame,
        sides: [
          { peer: this.context.self, hash: ours.hash, state: ours.state },
          { peer: partner.stream.address, hash: theirs.hash, state: theirs.state },
        ],
      },
    });
  }

  /** A repair that changed nothing leaves the same states in both runs, and only the older has kept them. */
  private traces(): Trace[] {
    return this.replaced ? [this.replaced, this.live] : [this.live];
  }

  private sendState(partner: Partner, trace: Trace, frame: number, isReply: boolean): void {
    const { nowMs } = this.context;
    if (nowMs - (this.stateSentAtMs.get(partner) ?? -Infinity) < STATE_INTERVAL_MS) return;
    this.stateSentAtMs.set(partner, nowMs);
    this.group.tell(partner, trace.describe(frame, isReply));
  }
}
