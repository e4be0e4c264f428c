import type { Grid } from '../../sim/toolkit/grid.ts';
import type { Point } from './glide.ts';
import type { Layout } from './layout.ts';
import { NIGHT, PANEL, SHAPES, WHITE, type Mark } from './palette.ts';

/** A context whose unit is one cell. */
export type Pen = CanvasRenderingContext2D;
export type Sprite = HTMLCanvasElement;

/** How far a sprite may reach beyond its cell, in cells. */
const SPRITE_OVERHANG = 0.2;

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
  private readonly sprites = new Map<string, Sprite>();
  private backdropKey: string | undefined;
  private backdropImage: Sprite | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    readonly grid: Grid,
    readonly layout: Layout,
  ) {
    canvas.width = layout.width;
    canvas.height = layout.height;
    this.context = canvas.getContext('2d', { alpha: false })!;
    this.em = layout.textPx / layout.cellPx;
  }

  /** The canvas pixel of a point. Whole pixels keep pictures sharp, and are the quickest to copy. */
  pixelOf([x, y]: Point): Point {
    const { left, top, cellPx } = this.layout;
    return [Math.round(left + (x + 0.5) * cellPx), Math.round(top + (y + 0.5) * cellPx)];
  }

  /** Lends a pen whose origin is the centre of the first cell. */
  draw(paint: (pen: Pen) => void, context = this.context): void {
    const { left, top, cellPx } = this.layout;
    context.save();
    context.setTransform(cellPx, 0, 0, cellPx, left + cellPx / 2, top + cellPx / 2);
    context.lineCap = context.lineJoin = 'round';
    paint(context);
    context.restore();
  }

  /** Cuts off what `paint` puts far beyond the cells, such as a snake that is crossing the border. */
  insideBoard(paint: () => void): void {
    const {
      context,
      layout: { width, height, left, top, cellPx },
    } = this;
    const [x, y] = [left, top].map((margin) => margin - Math.ceil(cellPx * SPRITE_OVERHANG));
    context.save();
    context.beginPath();
    context.rect(x, y, width - 2 * x, height - 2 * y);
    context.clip();
    paint();
    context.restore();
  }

  /** Covers the canvas with a layer that is painted anew only when its key changes. */
  backdrop(key: string, paint: (pen: Pen) => void): void {
    const { width, height } = this.layout;
    const image = (this.backdropImage ??= makeCanvas(width, height));
    if (key !== this.backdropKey) {
      const context = image.getContext('2d', { alpha: false })!;
      context.fillStyle = NIGHT;
      context.fillRect(0, 0, width, height);
      this.draw(paint, context);
      this.backdropKey = key;
    }
    this.context.drawImage(image, 0, 0);
  }

  /** A picture of about one cell, painted once around the origin. */
  sprite(key: string, paint: (pen: Pen) => void): Sprite {
    let sprite = this.sprites.get(key);
    if (!sprite) {
      const { cellPx } = this.layout;
      const side = cellPx + 2 * Math.ceil(cellPx * SPRITE_OVERHANG);
      this.sprites.set(key, (sprite = makeCanvas(side, side)));
      const pen = sprite.getContext('2d')!;
      pen.setTransform(cellPx, 0, 0, cellPx, side / 2, side / 2);
      pen.lineCap = pen.lineJoin = 'round';
      paint(pen);
    }
    return sprite;
  }

  stamp(sprite: Sprite, place: Point): void {
    const [x, y] = this.pixelOf(place);
    const half = Math.ceil(sprite.width / 2);
    this.context.drawImage(sprite, x - half, y - half);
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

  /** A line of text that is read before anything else, across the middle of the board at row `y`. */
  notice(text: string, y: number): void {
    this.text(text, [(this.grid.width - 1) / 2, y], { size: 1.3, colour: PANEL, plate: WHITE });
  }
}

function makeCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}

export function box(
  pen: Pen,
  fill: string,
  x: number,
  y: number,
  width: number,
  height: number,
  radius = 0,
): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

export function disc(pen: Pen, fill: string, radius: number, x = 0, y = 0): void {
  box(pen, fill, x - radius, y - radius, radius * 2, radius * 2, radius);
}

export function ring(pen: Pen, colour: string, thickness: number, radius: number, x = 0, y = 0): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  outline(pen, colour, thickness);
}

/** Strokes an SVG path, or else the pen's current one. */
export function outline(pen: Pen, colour: string, thickness: number, path?: string): void {
  pen.strokeStyle = colour;
  pen.lineWidth = thickness;
  if (path) pen.stroke(new Path2D(path));
  else pen.stroke();
}

/** A mark's shape, `size` cells across. An `edge` is drawn around it, and is as thick as its second entry. */
export function shape(
  pen: Pen,
  mark: Mark,
  size: number,
  fill = mark.fill,
  edge?: [string, number],
  [x, y]: Point = [0, 0],
): void {
  const scale = size / 20;
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  if (edge) outline(pen, edge[0], (2 * edge[1]) / scale, SHAPES[mark.shape]);
  pen.fillStyle = fill;
  pen.fill(new Path2D(SHAPES[mark.shape]));
  pen.restore();
}
