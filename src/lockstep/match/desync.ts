import type { Context } from './context.ts';
import { Evidence } from './evidence.ts';
import type { Group } from './group.ts';
import type { Partner } from './partner.ts';
import { Rerun } from './rerun.ts';
import { WINDOW_FRAMES } from './streams.ts';
import type { Report } from './wire.ts';

type Claim = NonNullable<Report['claim']>;

/** Differing hashes in a row, four a second, after which both sides have had time to repair. */
const LASTING_MISMATCHES = 12;

/** A follower's word costs this peer a run of the whole log, so it is taken only this often. */
const DOUBT_INTERVAL_MS = 10_000;

interface Comparison {
  agreedFrame: number;
  /** The first frame seen to differ since they last agreed. */
  badFrame: number | undefined;
  mismatches: number;
}

/** Compares running hashes with each partner, repairs a passing fault, and judges a lasting one. */
export class DesyncWatch {
  readonly evidence: Evidence;
  private rerun: Rerun | undefined;
  private doubtedAtMs = -Infinity;
  private readonly comparisons = new WeakMap<Partner, Comparison>();
  /** This peer's state differs from the majority's even after a repair. */
  isOusted = false;

  constructor(
    private readonly context: Context,
    private readonly group: Group,
  ) {
    this.evidence = new Evidence(context, group);
  }

  /** A frame that the partner has confirmed too, so that it can compare at once. */
  claimFor(partner: Partner): Claim | undefined {
    if (this.rerun || !partner.report) return undefined;
    const frame = Math.min(this.context.confirmed, partner.report.confirmed);
    return { frame, hash: this.context.recording.hashAt(frame) };
  }

  compare(partner: Partner, { frame, hash }: Claim): void {
    const { recording, confirmed } = this.context;
    if (this.rerun || frame > confirmed) return;
    const comparison = this.comparisonWith(partner);
    if (hash === recording.hashAt(frame)) {
      if (frame >= (comparison.badFrame ?? comparison.agreedFrame)) {
        this.comparisons.set(partner, { agreedFrame: frame, badFrame: undefined, mismatches: 0 });
      }
    } else if (comparison.badFrame === undefined) {
      comparison.badFrame = frame;
      this.evidence.investigate(partner, comparison.agreedFrame, frame);
      this.rerun = new Rerun(this.context.newRecording(), comparison.agreedFrame);
    } else if (++comparison.mismatches >= LASTING_MISMATCHES) this.judge(partner, comparison);
  }

  /** A player with no partner has only its followers to tell it of a fault. */
  onDoubt(): void {
    const { nowMs, confirmed } = this.context;
    if (this.rerun || this.group.partners.length > 0 || nowMs - this.doubtedAtMs < DOUBT_INTERVAL_MS) return;
    this.doubtedAtMs = nowMs;
    this.rerun = new Rerun(this.context.newRecording(), confirmed);
  }

  tick(): void {
    const { rerun, context } = this;
    if (!rerun?.advance(context.recording)) return;
    if (rerun.fresh.simulation.hash !== context.recording.simulation.hash)
      context.recovered('desync-repaired');
    context.recording = rerun.fresh;
    this.rerun = undefined;
    this.evidence.onRepaired();
  }

  private comparisonWith(partner: Partner): Comparison {
    let comparison = this.comparisons.get(partner);
    if (!comparison) {
      // A joiner has checked the log as it caught up, so only the last few seconds are in question.
      const agreedFrame = Math.max(0, this.context.confirmed - WINDOW_FRAMES);
      this.comparisons.set(partner, (comparison = { agreedFrame, badFrame: undefined, mismatches: 0 }));
    }
    return comparison;
  }

  /** Each peer judges itself. One that stays although it should go is dropped after as long again. */
  private judge(partner: Partner, { mismatches }: Comparison): void {
    const { partners, members } = this.group;
    const differing = partners.filter(
      (other) => this.comparisonWith(other).mismatches >= LASTING_MISMATCHES / 2,
    );
    const leaderDiffers = differing.some(({ stream }) => stream === members[0]);
    const agreeing = members.length - differing.length;
    if (differing.length > agreeing || (differing.length === agreeing && leaderDiffers)) this.isOusted = true;
    else if (mismatches >= 2 * LASTING_MISMATCHES) partner.verdict = 'removed';
  }
}
