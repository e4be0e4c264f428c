import type { State } from '../../lockstep/game.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import { copyState } from '../../lockstep/state.ts';
import { Lookahead } from '../board/lookahead.ts';
import { followsOn, type BoardSource } from '../board/source.ts';

/** Follows a source from paint to paint, and gives the two states between which the picture lies. */
export class Tween {
  state!: State;
  previous!: State;
  fraction = 1;
  /** Whether the last `advance` found a state that does not follow on from the one before. */
  jumped = true;
  private lookahead = new Lookahead();
  private last: { simulation: Simulation; frame: number } | undefined;
  private shownFrame = 0;

  advance(source: BoardSource): void {
    const simulation = source.simulation();
    this.jumped = !followsOn(simulation, this.last);
    this.last = { simulation, frame: simulation.frame };
    if (this.jumped) this.lookahead = new Lookahead();

    const unconfirmed = simulation.outcome ? undefined : source.unconfirmed?.();
    const shown = unconfirmed ? this.lookahead.run(simulation, unconfirmed).at(-1)! : simulation;
    const isNewFrame = shown.frame !== this.shownFrame;
    const isAtRest = this.jumped || simulation.paused || !!simulation.outcome || !!source.isStill?.();
    const state = copyState(shown.state);
    if (isAtRest) this.previous = state;
    else if (isNewFrame) this.previous = this.state;
    this.state = state;
    // When the input delay shrinks, one frame is on show for two, and must not be run through twice.
    this.fraction = Math.min(1, Math.max(source.frameFraction(), isNewFrame ? 0 : this.fraction));
    this.shownFrame = shown.frame;
  }
}
