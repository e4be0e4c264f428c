import type { Cue } from '../../lockstep/game.ts';
import { FRAME_MS } from '../../lockstep/limits.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import type { SoundName } from '../sound/tones.ts';
import { soleLeader } from './crown.ts';
import { Effects } from './effects.ts';
import { Feed } from './feed.ts';
import { gridOf, type GridRenderer, type Scene } from './game-renderer.ts';
import { ghosts } from './ghosts.ts';
import { headPlaces } from './glide.ts';
import { hasTinyCells, paintCountdown, paintNames } from './labels.ts';
import { layOut } from './layout.ts';
import { Motion } from './motion.ts';
import { showCanvasAt, type BoardPainter, type PaintRequest, type PaintResult } from './board-painter.ts';
import { Stage } from './stage.ts';

/** Two flashes a second, by the wall clock, so that no replay speed takes it past the safe three. */
const BLINK_PERIOD_MS = 500;
/** A following view makes up two thirds of its lag in this time. */
const SCROLL_LAG_MS = 120;

/** Paints a game whose board is made of cells. */
export class GridPainter implements BoardPainter {
  private readonly motion = new Motion();
  private readonly effects = new Effects();
  private readonly feed = new Feed();
  private stage: Stage | undefined;
  private stageKey = '';
  private nowMs = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly renderer: GridRenderer,
  ) {}

  paint(request: PaintRequest): PaintResult {
    const { source, cues, nowMs, still } = request;
    const { renderer, motion, effects } = this;
    const simulation = source.simulation();
    motion.advance(source, renderer, nowMs);
    const scene: Scene = {
      simulation,
      ahead: motion.ahead,
      ownSeats: source.ownSeats(),
      glides: motion.glides,
      fraction: simulation.paused || source.isStill?.() ? Infinity : source.frameFraction(),
      blink: still || nowMs % BLINK_PERIOD_MS < BLINK_PERIOD_MS / 2,
    };
    if (motion.jumped) for (const recent of [effects, this.feed]) recent.clear();
    const sounds = motion.jumped ? [] : cues.map((cue) => ({ cue, sound: this.react(scene, cue, nowMs) }));

    const stage = this.stageFor(scene, request);
    renderer.paint(stage, scene);
    ghosts.get(simulation.settings)?.paint(stage, scene, nowMs);
    effects.paint(stage, scene.glides, nowMs, still);
    for (const glide of scene.glides) {
      const head = renderer.head(stage, scene, glide);
      for (const place of headPlaces(stage.grid, glide)) stage.stamp(head, place);
    }
    if (source.preview) return { sounds, countdownMs: 0, jumped: motion.jumped };

    const countdownMs =
      source.countdownMs() || (renderer.countdownFrames?.(simulation.state) ?? 0) * FRAME_MS;
    if (countdownMs > 0) paintCountdown(stage, scene, countdownMs, still);
    else if (renderer.showsNames(simulation.settings) || hasTinyCells(stage))
      paintNames(stage, scene, renderer.crowns ? soleLeader(simulation, renderer) : undefined);
    renderer.paintNotices?.(stage, scene);
    if (!simulation.outcome)
      this.feed.paint(stage.overlay, (seat) => renderer.standing(simulation, seat).out, nowMs);
    return { sounds, countdownMs, jumped: motion.jumped };
  }

  private react({ simulation, ownSeats }: Scene, cue: Cue, nowMs: number): SoundName | undefined {
    const { effect, sound } = this.renderer.react(cue, simulation) ?? {};
    if (effect)
      this.effects.add(ownSeats.includes(cue.seat!) ? effect : { ...effect, text: undefined }, nowMs);
    const isOnly = (seat: number): boolean => ownSeats.length === 1 && ownSeats[0] === seat;
    const text = this.renderer.describe?.(cue, (seat, you) =>
      isOnly(seat) ? you : simulation.seats[seat].name,
    );
    const isOwnDeath = cue.kind === 'death' && ownSeats.includes(cue.seat!);
    if (text) this.feed.add({ text, ownSeat: isOwnDeath ? cue.seat : undefined }, nowMs);
    return sound;
  }

  /** The stage for this box, scrolled to the own piece if it shows only a part of the board. */
  private stageFor({ simulation, ownSeats, glides }: Scene, { source, box, nowMs }: PaintRequest): Stage {
    const grid = gridOf(simulation);
    const options = {
      marginCells: this.renderer.margin,
      unitPx: source.preview ? undefined : this.renderer.cellUnitPx,
      mayTurn: !!source.setTurned,
      mayScroll: !!source.unconfirmed && ownSeats.length === 1 && !simulation.outcome && isLarge(simulation),
    };
    const layout = layOut(grid, box, options);
    const key = `${[grid.width, grid.height, ...Object.values(layout)]}`;
    let share = 1 - Math.exp((this.nowMs - nowMs) / SCROLL_LAG_MS);
    if (!this.stage || key !== this.stageKey) {
      this.stage = new Stage(this.canvas, grid, layout);
      this.stage.backdrop.canvas.addEventListener('contextrestored', () => (this.stage = undefined));
      this.stageKey = key;
      showCanvasAt(this.canvas, layout.pixelRatio);
      share = 1;
    }
    source.setTurned?.(layout.turned);
    const own = glides.find(({ piece }) => piece.seat === ownSeats[0]);
    if (own) this.stage.scrollToward(headPlaces(grid, own)[0], share);
    this.nowMs = nowMs;
    return this.stage;
  }
}

/** A game's default board is always shown whole: its rules are tuned for players who see all of it. */
function isLarge({ game, settings }: Simulation): boolean {
  return ['width', 'height'].some((side) => settings[side] > game.settingSpecs[side].default);
}
