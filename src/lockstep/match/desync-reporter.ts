import { toPlainState } from '../state.ts';
import type { Run } from './confirmed-log.ts';
import type { MatchContext } from './context.ts';
import { MAX_COMPARED_HASHES, type Message } from './messages.ts';
import type { RemotePeer } from './remote-peer.ts';

/** A state is large, so a remote peer gets at most one in this time, however often it asks. */
const STATE_INTERVAL_MS = 2000;

function differsAt({ recording }: Run, frame: number, hash: number): boolean {
  return frame <= recording.log.length && recording.hashAt(frame) !== hash;
}

function describe(run: Run, frame: number, isReply: boolean): Message<'state'> {
  const kept = run.keptAt(frame);
  const state = kept ? toPlainState(kept.state) : null;
  return { kind: 'state', frame, hash: run.recording.hashAt(frame), state, isReply };
}

/** Finds, with a remote peer, the first frame on which they differ, and reports both states of it. */
export class DesyncReporter {
  private reportedFrame = -1;
  private readonly stateSentAtMs = new WeakMap<RemotePeer, number>();

  constructor(private readonly context: MatchContext) {}

  investigate(remote: RemotePeer, agreedFrame: number, badFrame: number): void {
    const { log, tell } = this.context;
    const firstFrame = Math.max(Math.min(agreedFrame, badFrame), badFrame + 1 - MAX_COMPARED_HASHES);
    const hashes = Array.from({ length: badFrame + 1 - firstFrame }, (_, i) =>
      log.recording.hashAt(firstFrame + i),
    );
    tell(remote.address, { kind: 'hashes', firstFrame, hashes });
  }

  onHashes(remote: RemotePeer, { firstFrame, hashes }: Message<'hashes'>): void {
    for (const run of this.runs()) {
      const index = hashes.findIndex((hash, i) => differsAt(run, firstFrame + i, hash));
      if (index >= 0) return this.sendState(remote, run, firstFrame + index, false);
    }
  }

  onState(remote: RemotePeer, theirs: Message<'state'>): void {
    const { frame } = theirs;
    const run = this.runs().find((one) => differsAt(one, frame, theirs.hash));
    if (!run) return;
    if (!theirs.isReply) this.sendState(remote, run, frame, true);
    if (frame <= this.reportedFrame) return;
    this.reportedFrame = frame;
    const ours = describe(run, frame, true);
    this.context.emit({
      kind: 'desync',
      desync: {
        frame,
        sides: [
          { peer: this.context.self, hash: ours.hash, state: ours.state },
          { peer: remote.address, hash: theirs.hash, state: theirs.state },
        ],
      },
    });
  }

  /** The run before the repair comes first, as only it has kept the states from before then. */
  private runs(): Run[] {
    const { replaced, run } = this.context.log;
    return replaced ? [replaced, run] : [run];
  }

  private sendState(remote: RemotePeer, run: Run, frame: number, isReply: boolean): void {
    const { nowMs, tell } = this.context;
    if (nowMs - (this.stateSentAtMs.get(remote) ?? -Infinity) < STATE_INTERVAL_MS) return;
    this.stateSentAtMs.set(remote, nowMs);
    tell(remote.address, describe(run, frame, isReply));
  }
}
