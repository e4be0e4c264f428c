import type { State } from '../../lockstep/game.ts';
import { FRAME_MS } from '../../lockstep/limits.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import { gridOf, type GridRenderer } from './game-renderer.ts';
import { advanceGlides, type Glide } from './glide.ts';
import { Lookahead } from './lookahead.ts';
import { Prediction } from './prediction.ts';
import { followsOn, type BoardSource } from './source.ts';

/** Follows a source from paint to paint, and says where its pieces are on screen. */
export class Motion {
  glides: Glide[] = [];
  /** The state at the moment that the glides show. */
  ahead!: State;
  /** Whether the last `advance` found a state that does not follow on from the one before. */
  jumped = true;
  private last: { simulation: Simulation; frame: number } | undefined;
  private lookahead!: Lookahead;
  private prediction!: Prediction;
  private fraction = 0;
  private nowMs = 0;

  advance(source: BoardSource, renderer: GridRenderer, nowMs: number): void {
    const simulation = source.simulation();
    const frames = simulation.frame - (this.last?.frame ?? 0);
    this.jumped = !followsOn(simulation, this.last);
    if (this.jumped) {
      this.lookahead = new Lookahead();
      this.prediction = new Prediction(renderer);
    }
    if (this.jumped || source.isStill?.()) this.glides = [];

    const unconfirmed = source.unconfirmed?.();
    const copies = unconfirmed ? this.lookahead.run(simulation, unconfirmed) : [];
    const fraction = source.frameFraction();
    // Live pieces must not stutter with the network; a replay's pieces follow its speed.
    const elapsedFrames = unconfirmed ? (nowMs - this.nowMs) / FRAME_MS : frames + fraction - this.fraction;
    this.glides = advanceGlides(
      gridOf(simulation),
      this.glides,
      this.prediction.pieces(simulation, copies, source.ownSeats()),
      renderer.glideFrames(simulation.settings),
      Math.max(0, elapsedFrames),
    );
    this.ahead = (copies.at(-1) ?? simulation).state;
    this.last = { simulation, frame: simulation.frame };
    this.fraction = fraction;
    this.nowMs = nowMs;
  }
}
