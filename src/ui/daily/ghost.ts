import type { Cue } from '../../lockstep/game.ts';
import { FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import type { Recording } from '../../lockstep/log.ts';
import { applyFrame, startSimulation, type Simulation } from '../../lockstep/simulation.ts';
import type { ClassicState } from '../../sim/classic-snake/state.ts';
import type { GridRenderer, Scene } from '../board/game-renderer.ts';
import type { Ghost } from '../board/ghosts.ts';
import { headPlaces } from '../board/glide.ts';
import { Motion } from '../board/motion.ts';
import { GREY, WHITE } from '../board/palette.ts';
import { disc } from '../board/pen.ts';
import { paintBody, type Skin } from '../board/pieces.ts';
import type { BoardSource } from '../board/source.ts';
import type { Stage } from '../board/stage.ts';
import { rendererOf } from '../catalog.ts';

/** Faint enough that nobody steers around it. */
const OPACITY = 0.28;
const SKIN: Skin = { tube: () => WHITE, bead: () => WHITE };
/** How long a ghost lies where it crashed. */
const LINGER_FRAMES = 2 * FRAMES_PER_SECOND;

const clockOf = (state: unknown): number => (state as ClassicState).clock;

/** Someone's solo game of Classic Snake, played move for move beside the player's own. */
export class SnakeGhost implements Ghost, BoardSource {
  private readonly run: Simulation;
  private readonly motion = new Motion();
  private fraction = 0;

  constructor(private readonly recording: Recording) {
    this.run = startSimulation(recording.game, recording.setup);
  }

  /** By the game's own clock, so that neither player's pauses put the two out of step. */
  catchUp(clock: number): void {
    const { run } = this;
    const { log } = this.recording;
    while (clockOf(run.state) < clock && run.frame < log.length) applyFrame(run, log.frameAt(run.frame + 1));
  }

  paint(stage: Stage, scene: Scene, nowMs: number): void {
    const { run, motion } = this;
    const clock = clockOf(scene.ahead);
    this.catchUp(clock);
    if (clock > clockOf(run.state) + LINGER_FRAMES) return;
    this.fraction = Math.min(1, scene.fraction);
    motion.advance(this, rendererOf(run.game.id) as GridRenderer, nowMs);
    const [glide] = motion.glides;
    const [x, y] = headPlaces(stage.grid, glide)[0];
    stage.context.globalAlpha = OPACITY;
    paintBody(stage, glide, SKIN, false);
    stage.draw((pen) => disc(pen, WHITE, 0.5, x, y));
    stage.context.globalAlpha = 1;
    const label = `${run.seats[0].name} ${(run.state as ClassicState).scores[0]}`;
    stage.overlay.text(label, [x, y + 0.6 + stage.em * 0.75], { size: 0.9, colour: GREY, maxEms: 10 });
  }

  simulation(): Simulation {
    return this.run;
  }

  ownSeats(): readonly number[] {
    return [];
  }

  frameFraction(): number {
    return this.fraction;
  }

  countdownMs(): number {
    return 0;
  }

  takeCues(): readonly Cue[] {
    return [];
  }
}
