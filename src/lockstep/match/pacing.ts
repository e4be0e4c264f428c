import { FRAME_MS } from '../limits.ts';
import { Spread } from './link-meter.ts';
import type { Partner } from './partner.ts';

/** A longer stall stops the clock, because racing through what was missed would kill whoever is moving. */
const MAX_DEBT_MS = 150;

/** Past this a game is unplayable, and a peer that needs more is dropped as too slow. */
const MAX_DELAY_MS = 600;

/** Until a link is measured. The countdown usually does that before the first frame. */
const UNMEASURED_DELAY_MS = 100;

/** Hands learn a delay that holds still, so it rises at once but falls only at this rate. */
const DELAY_FALL_MS_PER_MS = 0.02;

/** While a peer's stream has not begun, nobody feels its delay change. */
const UNFELT = Infinity;

/** A peer's own late timer is covered up to here; one that is later still cannot keep up. */
const MAX_TIMER_LATENESS_MS = 120;

/** Clocks close a difference in about this time, but never run more than 5% off, which nobody sees. */
const NUDGE_TIME_MS = 1000;
const MAX_NUDGE_MS_PER_MS = 0.05;

/** Clocks this close count as equal. Chasing the noise of the measurement would make them all wander. */
const CLOCK_NOISE_MS = 5;

/** Bounds the pull that one peer's clock has on the others. */
const MAX_PULL_MS = 200;

const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/** When each frame is due, and how long before that this peer samples its input for it. */
export class Pacing {
  delayMs = 0;
  private targetDelayMs = 0;
  private readonly timerLateness = new Spread();

  /** `originMs` is when the match clock reads zero. */
  constructor(public originMs: number) {}

  dueMs(frame: number): number {
    return this.originMs + frame * FRAME_MS;
  }

  /** The delay is a time and not a count of frames, so changing it never skips or doubles a frame. */
  sampleMs(frame: number): number {
    return this.dueMs(frame) - this.delayMs;
  }

  /** Stops the clock if `frame` is long overdue, and returns for how long. */
  holdFor(frame: number, nowMs: number, debtMs = MAX_DEBT_MS): number {
    const heldMs = Math.max(0, nowMs - debtMs - this.dueMs(frame));
    this.originMs += heldMs;
    return heldMs;
  }

  noteTimerLateness(lateMs: number): void {
    this.timerLateness.add(lateMs);
  }

  /** Aims at the slowest one-way trip, plus the margin that its receiver asks for. */
  retarget(partners: readonly Partner[]): void {
    this.timerLateness.update();
    const timerMs = Math.min(MAX_TIMER_LATENESS_MS, this.timerLateness.median + this.timerLateness.reach);
    const needs = partners.map(({ pingMs, report, originMs, acked }) => {
      if (pingMs === undefined || !report) return acked === undefined ? 0 : UNMEASURED_DELAY_MS;
      const aheadMs = Math.min(MAX_PULL_MS, Math.max(0, this.originMs - (originMs ?? this.originMs)));
      return pingMs / 2 + report.marginMs + aheadMs + timerMs;
    });
    this.targetDelayMs = Math.min(MAX_DELAY_MS, Math.max(0, ...needs));
  }

  easeDelay(elapsedMs: number, hasBegun: boolean): void {
    const fallMs = hasBegun ? elapsedMs * DELAY_FALL_MS_PER_MS : UNFELT;
    this.delayMs = Math.max(this.targetDelayMs, this.delayMs - fallMs);
  }

  /** Moves toward the mean of the clocks, so that no peer's clock is the master. */
  nudge(elapsedMs: number, partners: readonly Partner[]): void {
    let pullMs = 0;
    for (const { originMs = this.originMs } of partners) {
      const apartMs = originMs - this.originMs;
      pullMs += clamp(apartMs - clamp(apartMs, CLOCK_NOISE_MS), MAX_PULL_MS);
    }
    const rate = clamp(pullMs / (partners.length + 1) / NUDGE_TIME_MS, MAX_NUDGE_MS_PER_MS);
    this.originMs += rate * elapsedMs;
  }
}
