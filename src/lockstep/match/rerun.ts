import type { Recording } from '../log.ts';
import { composeFrame, hasEnded } from '../simulation.ts';

/** Runs a log again from the seed, a little in each tick, while the match goes on beside it. */
export class Rerun {
  constructor(
    readonly fresh: Recording,
    /** Bots' logged moves are reused up to this frame while the hashes match, and recomputed from then on. */
    private readonly agreedFrame: number,
  ) {}

  /** Returns true once `fresh` has caught up with `live`, or has found that the match ended before. */
  advance(live: Recording, isOutOfTime: () => boolean): boolean {
    const { simulation } = this.fresh;
    while (simulation.frame < live.log.length && !hasEnded(simulation)) {
      const logged = live.log.frameAt(simulation.frame + 1);
      const isTrusted =
        simulation.frame < this.agreedFrame && simulation.hash === live.hashAt(simulation.frame);
      this.fresh.advance(isTrusted ? logged : composeFrame(simulation, logged.inputs, logged.events));
      if (isOutOfTime() && simulation.frame < live.log.length) return false;
    }
    return true;
  }
}
