import type { Recording } from '../log.ts';
import { composeFrame, hasEnded } from '../simulation.ts';

/** The work of one tick, in frames applied: a few milliseconds on a default board. */
export const SLICE_FRAMES = 360;

/** Working out bots' moves costs about this many times more than applying a frame. */
const BOT_FRAME_COST = 30;

/** Runs a log again from the seed, in slices, while the match goes on beside it. */
export class Rerun {
  constructor(
    readonly fresh: Recording,
    /** Up to here the logged moves of bots are trusted, unless the new run has already parted from the old. */
    private readonly agreedFrame: number,
  ) {}

  /** Returns true once `fresh` has caught up with `live`, or has found that the match ended before. */
  advance(live: Recording): boolean {
    const { simulation } = this.fresh;
    for (let budget = SLICE_FRAMES; simulation.frame < live.log.length && !hasEnded(simulation);) {
      if (budget <= 0) return false;
      const logged = live.log.frameAt(simulation.frame + 1);
      const isTrusted =
        simulation.frame < this.agreedFrame && simulation.hash === live.hashAt(simulation.frame);
      this.fresh.advance(isTrusted ? logged : composeFrame(simulation, logged.inputs, logged.events));
      budget -= isTrusted ? 1 : BOT_FRAME_COST;
    }
    return true;
  }
}
