import type { Cue, State } from '../../lockstep/game.ts';
import {
  showCanvasAt,
  type BoardPainter,
  type PaintRequest,
  type PaintResult,
} from '../board/board-painter.ts';
import type { Box } from '../board/layout.ts';
import { NIGHT, SEAT_MARKS, WHITE, type Mark } from '../board/palette.ts';
import type { BoardSource } from '../board/source.ts';
import type { SoundName } from '../sound/tones.ts';
import type { ArcadeGame } from './arcade-game.ts';
import { Tween } from './tween.ts';

const CUE_LIFE_MS = 2000;
/** A cue of one of these kinds is heard. */
const AUDIBLE: readonly SoundName[] = ['dot', 'eat', 'cut', 'spawn', 'death', 'round', 'warning'];

/** What each source last had on screen, which is what its player aims at. */
export const statesOnScreen = new WeakMap<BoardSource, State>();

/** Past the eighth seat the colours come round again, each with another shape. */
export function markOfSeat(seat: number): Mark {
  const { length } = SEAT_MARKS;
  const { name, fill } = SEAT_MARKS[seat % length];
  const { shape } = SEAT_MARKS[(seat + Math.floor(seat / length)) % length];
  return { name: name.replace(/\S+$/, shape), fill, shape };
}

/** Lets an outside game paint itself. Each rules version has its own painter, so an old replay looks as it did. */
export class ScenePainter implements BoardPainter {
  private readonly tween = new Tween();
  private readonly context: CanvasRenderingContext2D;
  private recent: { cue: Cue; atMs: number }[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext('2d', { alpha: false })!;
  }

  paint({ source, cues, box, nowMs, still }: PaintRequest): PaintResult {
    const { context, tween } = this;
    const { game, state: confirmed, settings, seats } = source.simulation();
    tween.advance(source);
    const { state, previous, fraction, jumped } = tween;
    statesOnScreen.set(source, state);
    const fresh = jumped ? [] : cues;
    const lasting = jumped ? [] : this.recent.filter(({ atMs }) => nowMs - atMs < CUE_LIFE_MS);
    this.recent = still ? [] : [...lasting, ...fresh.map((cue) => ({ cue, atMs: nowMs }))];

    const scale = this.fit((game as ArcadeGame).size(settings), box);
    // Also undoes whatever the game's last paint left set, even one that threw.
    context.reset();
    this.cover(NIGHT);
    context.save();
    context.scale(scale, scale);
    (game as ArcadeGame).paint(context, {
      state,
      previous,
      fraction,
      confirmed,
      settings,
      seats: seats.map(({ name }, seat) => ({
        name: source.preview ? '' : name,
        colour: markOfSeat(seat).fill,
        own: source.ownSeats().includes(seat),
      })),
      cues: this.recent.map(({ cue, atMs }) => ({ ...cue, ageMs: nowMs - atMs })),
    });
    context.restore();

    const countdownMs = source.countdownMs();
    if (countdownMs > 0) this.paintCount(Math.ceil(countdownMs / 1000));
    const sounds = fresh.map((cue) => ({ cue, sound: AUDIBLE.find((name) => name === cue.kind) }));
    return { sounds, countdownMs, jumped };
  }

  /** Sizes the canvas, and gives its pixels to one of the game's units. */
  private fit(size: { width: number; height: number }, box: Box): number {
    const { canvas } = this;
    const scale = Math.min(box.width / size.width, box.height / size.height) * box.pixelRatio;
    const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.floor(side * scale)));
    if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
    showCanvasAt(canvas, box.pixelRatio);
    return scale;
  }

  private cover(colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }

  private paintCount(seconds: number): void {
    const { context, canvas } = this;
    this.cover(`${NIGHT}70`);
    context.font = `700 ${Math.min(canvas.width, canvas.height) / 5}px Inter, system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.fillStyle = WHITE;
    context.fillText(`${seconds}`, canvas.width / 2, canvas.height / 2);
  }
}
