import type { State } from '../../lockstep/game.ts';
import { FRAME_MS, FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import { gridOf, type GridRenderer } from './game-renderer.ts';
import { advanceGlides, type Glide } from './glide.ts';
import { Lookahead } from './lookahead.ts';
import { Prediction } from './prediction.ts';
import type { BoardSource } from './source.ts';

/** More frames than this between two paints is a seek, or a tab that was hidden. */
const MAX_FRAMES_PER_PAINT = FRAMES_PER_SECOND;

/** Follows a source from paint to paint, and says where its pieces are on screen. */
export class Motion {
  glides: Glide[] = [];
  /** The state at the moment that the glides show. */
  ahead!: State;
  /** Whether the last `advance` found a state that does not follow on from the one before. */
  jumped = true;
  private simulation: Simulation | undefined;
  private lookahead!: Lookahead;
  private prediction!: Prediction;
  private frame = 0;
  private fraction = 0;
  private nowMs = 0;

  advance(source: BoardSource, renderer: GridRenderer, nowMs: number): void {
    const simulation = source.simulation();
    const frames = simulation.frame - this.frame;
    this.jumped = simulation !== this.simulation || frames < 0 || frames > MAX_FRAMES_PER_PAINT;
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
    this.simulation = simulation;
    this.frame = simulation.frame;
    this.fraction = fraction;
    this.nowMs = nowMs;
  }
}
