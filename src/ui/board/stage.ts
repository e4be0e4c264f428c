import type { Grid } from '../../sim/toolkit/grid.ts';
import { Backdrop } from './backdrop.ts';
import type { Point } from './geometry.ts';
import type { Layout } from './layout.ts';
import { WHITE } from './palette.ts';
import { box, type Pen } from './pen.ts';

export type Sprite = ImageBitmap;

/** Room for a head with its edge, which is larger than its cell. */
const LARGEST_SPRITE_CELLS = 1.4;

export interface TextStyle {
  /** In multiples of the stage's smallest text. */
  size?: number;
  colour?: string;
  /** The colour of a rounded plate behind the text. */
  plate?: string;
  align?: CanvasTextAlign;
  /** Longer text is squeezed. In multiples of the text's height. */
  maxEms?: number;
}

/** A canvas laid out for one board at one size, with the pictures that were made for that size. */
export class Stage {
  readonly context: CanvasRenderingContext2D;
  /** The height of the smallest text, in cells. */
  readonly em: number;
  readonly backdrop: Backdrop;
  private readonly sprites = new Map<string | number, Sprite>();
  private readonly scratch = new OffscreenCanvas(1, 1);

  constructor(
    canvas: HTMLCanvasElement,
    readonly grid: Grid,
    readonly layout: Layout,
  ) {
    canvas.width = layout.width;
    canvas.height = layout.height;
    this.context = canvas.getContext('2d', { alpha: false })!;
    this.em = layout.textPx / layout.cellPx;
    this.backdrop = new Backdrop(this);
  }

  private pixelOf([x, y]: Point): Point {
    const { margin, cellPx } = this.layout;
    return [margin + (x + 0.5) * cellPx, margin + (y + 0.5) * cellPx];
  }

  /** Lends a pen whose origin is the centre of the first cell. */
  draw(paint: (pen: Pen) => void, context = this.context): void {
    const { cellPx } = this.layout;
    context.save();
    context.setTransform(cellPx, 0, 0, cellPx, ...this.pixelOf([0, 0]));
    context.lineCap = context.lineJoin = 'round';
    paint(context);
    context.restore();
  }

  /** A picture about `cells` across, painted once around the origin. Every pixel of it costs, seen or not. */
  sprite(key: string | number, paint: (pen: Pen) => void, cells = LARGEST_SPRITE_CELLS): Sprite {
    let sprite = this.sprites.get(key);
    if (!sprite) {
      const { cellPx } = this.layout;
      const side = cellPx + 2 * Math.ceil((cellPx * (cells - 1)) / 2);
      const pen = Object.assign(this.scratch, { width: side, height: side }).getContext('2d')!;
      pen.setTransform(cellPx, 0, 0, cellPx, side / 2, side / 2);
      pen.lineCap = pen.lineJoin = 'round';
      paint(pen);
      this.sprites.set(key, (sprite = this.scratch.transferToImageBitmap()));
    }
    return sprite;
  }

  /** At whole pixels, which keep a picture sharp and are the quickest to copy. */
  stamp(sprite: Sprite, place: Point, context = this.context): void {
    const [x, y] = this.pixelOf(place);
    context.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.width / 2));
  }

  /** Centred text is moved as far as it takes to stay on the canvas. */
  text(text: string, place: Point, style: TextStyle = {}): void {
    const { size = 1, colour = WHITE, plate, align = 'center', maxEms = Infinity } = style;
    const { context, layout } = this;
    const heightPx = layout.textPx * size;
    context.font = `600 ${heightPx}px Inter, system-ui, sans-serif`;
    context.textAlign = align;
    context.textBaseline = 'middle';
    const widthPx = Math.min(context.measureText(text).width, heightPx * maxEms, layout.width - heightPx);
    const [halfWidth, halfHeight] = [(widthPx + heightPx) / 2, heightPx * 0.75];
    const inside = (at: number, half: number, end: number): number =>
      Math.max(half, Math.min(at, end - half));
    let [x, y] = this.pixelOf(place);
    if (align === 'center')
      [x, y] = [inside(x, halfWidth, layout.width), inside(y, halfHeight, layout.height)];
    if (plate) box(context, plate, x - halfWidth, y - halfHeight, halfWidth * 2, halfHeight * 2, halfHeight);
    context.fillStyle = colour;
    context.fillText(text, x, y + heightPx * 0.05, widthPx + 1);
  }
}
