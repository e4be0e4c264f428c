import type { Cue } from '../../lockstep/game.ts';
import { FRAME_MS } from '../../lockstep/limits.ts';
import type { SoundName } from '../sound/tones.ts';
import { Effects } from './effects.ts';
import { stampAlong } from './pieces.ts';
import { layOut, type Box } from './layout.ts';
import { gridOf, type GridRenderer, type Scene } from './game-renderer.ts';
import { rendererOf } from '../catalog.ts';
import { Motion } from './motion.ts';
import { hasTinyCells, paintCountdown, paintNames } from './overlays.ts';
import type { BoardSource } from './source.ts';
import { Stage } from './stage.ts';

/** Two flashes a second, by the wall clock, so that no replay speed takes it past the safe three. */
const BLINK_PERIOD_MS = 500;
/** For what happens to other people. */
const DISTANT_VOLUME = 0.35;

/** Paints a source on a canvas, and says which sounds go with each paint. */
export class Renderer {
  private readonly motion = new Motion();
  private readonly effects = new Effects();
  private stage: Stage | undefined;
  private stageKey = '';
  private countedSeconds = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly play: (sound: SoundName, volume?: number) => void,
  ) {}

  /** `still` honours a wish for reduced motion. */
  paint(source: BoardSource, box: Box, nowMs: number, still: boolean): void {
    const cues = source.takeCues();
    const simulation = source.simulation();
    const renderer = rendererOf(simulation.game.id) as GridRenderer;
    const { preview = false } = source;
    const { motion, effects } = this;
    motion.advance(source, renderer, nowMs);
    const blink = still || nowMs % BLINK_PERIOD_MS < BLINK_PERIOD_MS / 2;
    const fraction = simulation.paused ? 1 : source.frameFraction();
    const scene = {
      simulation,
      ownSeats: source.ownSeats(),
      glides: motion.glides,
      fraction,
      blink,
    };

    if (motion.jumped) effects.clear();
    else for (const cue of cues) this.react(renderer, scene, cue, nowMs);

    const stage = this.stageFor(renderer, scene, box, preview);
    renderer.paint(stage, scene);
    effects.paint(stage, scene.glides, nowMs, still);
    for (const glide of scene.glides)
      stampAlong(stage, renderer.head(stage, scene, glide), glide, glide.head);
    if (preview) return;

    const countdownMs =
      source.countdownMs() || (renderer.countdownFrames?.(simulation.state) ?? 0) * FRAME_MS;
    if (countdownMs > 0) paintCountdown(stage, scene, countdownMs, still);
    else if (renderer.showsNames(simulation.settings) || hasTinyCells(stage)) paintNames(stage, scene);
    renderer.paintNotices?.(stage, scene);
    const seconds = Math.ceil(countdownMs / 1000);
    if (seconds !== this.countedSeconds && (seconds > 0 || !motion.jumped))
      this.play(seconds > 0 ? 'count' : 'go');
    this.countedSeconds = seconds;
  }

  private react(renderer: GridRenderer, { simulation, ownSeats }: Scene, cue: Cue, nowMs: number): void {
    const { effect, sound } = renderer.react(cue, simulation) ?? {};
    const own = ownSeats.includes(cue.seat!);
    if (effect) this.effects.add(own ? effect : { ...effect, text: undefined }, nowMs);
    if (!sound) return;
    // A cue with neither seat nor cell concerns everyone. Of other seats a player hears only the deaths.
    if (own || (cue.seat ?? cue.cell) === undefined) this.play(sound);
    else if (cue.seat !== undefined && (ownSeats.length === 0 || sound === 'death'))
      this.play(sound, DISTANT_VOLUME);
  }

  private stageFor(renderer: GridRenderer, { simulation }: Scene, box: Box, preview: boolean): Stage {
    const grid = gridOf(simulation);
    const key = `${[simulation.game.id, grid.width, grid.height, box.width, box.height, box.pixelRatio, preview]}`;
    if (!this.stage || key !== this.stageKey) {
      const layout = layOut(grid, box, renderer.margin, preview ? undefined : renderer.cellUnitPx);
      this.stage = new Stage(this.canvas, grid, layout);
      this.stageKey = key;
      this.canvas.style.width = `${layout.width / box.pixelRatio}px`;
      this.canvas.style.height = `${layout.height / box.pixelRatio}px`;
    }
    return this.stage;
  }
}
