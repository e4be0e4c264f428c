import type { MatchContext } from './context.ts';
import { DesyncReporter } from './desync-reporter.ts';
import { WINDOW_FRAMES } from './input-queue.ts';
import type { Report } from './packet.ts';
import type { RemotePeer } from './remote-peer.ts';
import { Rerun } from './rerun.ts';
import type { Stream } from './schedule.ts';

type Checksum = NonNullable<Report['checksum']>;

/** Hashes that still differ after this long do so for good: both sides have had time to repair. */
const LASTING_MS = 3000;

/** A follower's report of a mismatch costs a rerun of the whole log, so it is acted on only this often. */
const RECHECK_INTERVAL_MS = 10_000;

interface Comparison {
  agreedFrame: number;
  /** The first frame seen to differ since they last agreed. */
  badFrame?: number;
  /** For how long they have differed, not counting repairs and silences. */
  differedMs: number;
  comparedAtMs: number;
}

/** Compares running hashes with each remote peer, repairs a passing fault, and judges a lasting one. */
export class DesyncDetector {
  readonly reporter: DesyncReporter;
  /** This peer's state differs from the majority's even after a repair. */
  isOutvoted = false;
  private rerun: Rerun | undefined;
  private recheckedAtMs = -Infinity;
  private readonly comparisons = new WeakMap<RemotePeer, Comparison>();

  constructor(
    private readonly context: MatchContext,
    private readonly own: Stream,
  ) {
    this.reporter = new DesyncReporter(context);
  }

  /** The hash of a frame that the remote peer has confirmed too, so that it can compare at once. */
  checksumFor({ report }: RemotePeer): Checksum | undefined {
    if (this.rerun || !report) return undefined;
    const frame = Math.min(this.context.log.length, report.confirmed);
    return { frame, hash: this.context.log.recording.hashAt(frame) };
  }

  compare(remote: RemotePeer, { frame, hash }: Checksum, remotes: readonly RemotePeer[]): void {
    const { log, nowMs } = this.context;
    if (this.rerun || frame > log.length) return;
    const comparison = this.comparisonWith(remote);
    if (hash === log.recording.hashAt(frame)) {
      if (frame < (comparison.badFrame ?? comparison.agreedFrame)) return;
      this.comparisons.set(remote, { agreedFrame: frame, differedMs: 0, comparedAtMs: nowMs });
    } else if (comparison.badFrame === undefined) {
      comparison.badFrame = frame;
      this.reporter.investigate(remote, comparison.agreedFrame, frame);
      this.rerun = new Rerun(log.newRecording(), comparison.agreedFrame);
    } else {
      comparison.differedMs += Math.min(LASTING_MS / 10, nowMs - comparison.comparedAtMs);
      if (comparison.differedMs >= LASTING_MS) this.judgeSelf(remotes);
    }
    comparison.comparedAtMs = nowMs;
  }

  isVouchedFor(frame: number, remotes: readonly RemotePeer[], byAll: boolean): boolean {
    const agrees = (remote: RemotePeer): boolean =>
      (this.comparisons.get(remote)?.agreedFrame ?? -1) >= frame;
    return !this.rerun && (remotes.every(agrees) || (!byAll && remotes.some(agrees)));
  }

  /** An outvoted peer should stand down by itself. True for one that is still desynced long after. */
  disowns(remote: RemotePeer): boolean {
    return (this.comparisons.get(remote)?.differedMs ?? 0) >= 2 * LASTING_MS;
  }

  /** Reruns the log after a follower's mismatch, the only sign of a fault that a lone active peer gets. */
  recheck(): void {
    const { nowMs, log } = this.context;
    if (this.rerun || nowMs - this.recheckedAtMs < RECHECK_INTERVAL_MS) return;
    this.recheckedAtMs = nowMs;
    this.rerun = new Rerun(log.newRecording(), log.length);
  }

  tick(): void {
    const { rerun, context } = this;
    const { log } = context;
    if (!rerun?.advance(log.recording, context.isOutOfTime)) return;
    if (rerun.fresh.simulation.hash !== log.simulation.hash) context.recovered('desync-repaired');
    log.repair(rerun.fresh);
    this.rerun = undefined;
  }

  private comparisonWith(remote: RemotePeer): Comparison {
    const { log, nowMs } = this.context;
    // A joiner has checked the log as it caught up, so only the last few seconds are in question.
    const agreedFrame = Math.max(0, log.length - WINDOW_FRAMES);
    const comparison = this.comparisons.get(remote) ?? { agreedFrame, differedMs: 0, comparedAtMs: nowMs };
    this.comparisons.set(remote, comparison);
    return comparison;
  }

  /** On a tie, the side of the most senior stream is right. */
  private judgeSelf(remotes: readonly RemotePeer[]): void {
    const differing = remotes.filter((remote) => this.comparisonWith(remote).differedMs >= LASTING_MS / 2);
    const seniorDiffers = differing[0] === remotes[0] && remotes[0].stream.id < this.own.id;
    const agreeing = 1 + remotes.length - differing.length;
    this.isOutvoted ||= differing.length > agreeing || (differing.length === agreeing && seniorDiffers);
  }
}
