import type { State } from '../../lockstep/game.ts';
import { FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import {
  composeFrame,
  copySimulation,
  hasEnded,
  stepFrame,
  type Simulation,
} from '../../lockstep/simulation.ts';
import type { Unconfirmed } from './source.ts';

/** A guess further ahead than this is mostly wrong, and the work for each paint stays bounded. */
const MAX_LEAD_FRAMES = FRAMES_PER_SECOND;

interface Step {
  /** People's inputs that led here from the step before, joined into a string. */
  inputs: string;
  simulation: Simulation;
}

/**
 * Runs throw-away copies of a match up to the newest input of this device, so that a press shows at once and
 * everything else is drawn at that same moment. A frame is run again only if what it came from has changed.
 */
export class Lookahead {
  private steps: Step[] = [];

  /** One copy for each frame, from the one that is due to the newest. A copy never changes. */
  run(confirmed: Simulation, { frame, state, inputs }: Unconfirmed): Simulation[] {
    // A pause leaves the picture where it was, which is also where it will be on resuming.
    if (confirmed.paused && this.steps.length > 0) return this.copies();

    const known = this.steps.filter(({ simulation }) => simulation.frame >= frame);
    const [first] = known.map(({ simulation }) => simulation);
    const holds =
      first?.frame === frame &&
      !first.paused &&
      first.seats === confirmed.seats &&
      isSame(first.state, state);
    if (!holds) {
      const outcome = confirmed.game.outcome(state, confirmed.settings);
      known.splice(0, Infinity, {
        inputs: '',
        simulation: copySimulation({ ...confirmed, frame, state, outcome }),
      });
    }

    let length = 1;
    for (const people of inputs.slice(0, MAX_LEAD_FRAMES)) {
      const before = known[length - 1].simulation;
      if (hasEnded(before)) break;
      if (known[length]?.inputs !== people.join()) {
        const simulation = copySimulation(before);
        try {
          stepFrame(simulation, composeFrame(simulation, people));
        } catch {
          // A guess may never come true. If it does, the match meets the same fault and reports it.
          break;
        }
        known.splice(length, Infinity, { inputs: people.join(), simulation });
      }
      length++;
    }
    this.steps = known.slice(0, length);
    return this.copies();
  }

  private copies(): Simulation[] {
    return this.steps.map(({ simulation }) => simulation);
  }
}

function isSame(one: State, other: State): boolean {
  for (const name in one) {
    const [a, b] = [one[name], other[name]];
    if (typeof a === 'number' || typeof b === 'number') {
      if (a !== b) return false;
    } else {
      if (a.length !== b.length) return false;
      for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
    }
  }
  return true;
}
