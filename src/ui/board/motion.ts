import { FRAME_MS, FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import { advanceGlides, type Glide } from './glide.ts';
import { gridOf, type GridRenderer } from './game-renderer.ts';
import { Prediction } from './prediction.ts';
import type { BoardSource } from './source.ts';

/** More frames than this between two paints is a seek, or a tab that was hidden. */
const MAX_FRAMES_PER_PAINT = FRAMES_PER_SECOND;

/** A replay whose clock has stood for this long is paused, and its pieces come to rest in their cells. */
const STOPPED_MS = 200;

/** Follows a source from paint to paint, and says where its pieces are on screen. */
export class Motion {
  glides: Glide[] = [];
  /** Whether the last `advance` found a state that does not follow on from the one before. */
  jumped = true;
  private simulation: Simulation | undefined;
  private prediction!: Prediction;
  private frame = 0;
  private fraction = 0;
  private nowMs = 0;
  private ranAtMs = 0;

  advance(source: BoardSource, renderer: GridRenderer, nowMs: number): void {
    const simulation = source.simulation();
    const frames = simulation.frame - this.frame;
    this.jumped = simulation !== this.simulation || frames < 0 || frames > MAX_FRAMES_PER_PAINT;
    if (this.jumped) {
      this.prediction = new Prediction(renderer, simulation);
      this.glides = [];
    }

    const ownSeats = source.ownSeats();
    const fraction = source.frameFraction();
    const playedFrames = frames + fraction - this.fraction;
    if (playedFrames !== 0) this.ranAtMs = nowMs;
    // A player's own piece must not stutter with the network; a replay's pieces follow its speed and pauses.
    const byWallClock = ownSeats.length > 0 || nowMs - this.ranAtMs > STOPPED_MS;
    const elapsedFrames = byWallClock ? (nowMs - this.nowMs) / FRAME_MS : playedFrames;
    const pieces = this.prediction.pieces(ownSeats, source.countdownMs() > 0 ? [] : source.pendingInputs());
    this.glides = advanceGlides(
      gridOf(simulation),
      this.glides,
      pieces,
      renderer.glideFrames(simulation.settings),
      Math.max(0, elapsedFrames),
    );
    this.simulation = simulation;
    this.frame = simulation.frame;
    this.fraction = fraction;
    this.nowMs = nowMs;
  }
}
