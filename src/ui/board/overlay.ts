import type { Point } from './geometry.ts';
import { Layer } from './layer.ts';
import { WHITE } from './palette.ts';
import { box } from './pen.ts';

export interface TextStyle {
  /** In multiples of the smallest text. */
  size?: number;
  colour?: string;
  /** The colour of a rounded plate behind the text. */
  plate?: string;
  align?: CanvasTextAlign;
  /** Longer text is squeezed. In multiples of the text's height. */
  maxEms?: number;
}

/**
 * Where text and notices go: over the board, but neither turned nor scrolled with it. Places are in cells from
 * the top left cell on screen, and `placeOver` finds the one over a place on the board.
 */
export class Overlay extends Layer {
  /** What is on screen, in cells. */
  readonly width: number;
  readonly height: number;
  /** The height of the smallest text, in cells. */
  readonly em: number;

  constructor(private readonly board: Layer) {
    super(board.context, { ...board.layout, turned: false });
    const { width, height, margin, cellPx, textPx } = board.layout;
    this.width = (width - 2 * margin) / cellPx;
    this.height = (height - 2 * margin) / cellPx;
    this.em = textPx / cellPx;
  }

  placeOver(placeOnBoard: Point): Point {
    const { margin, cellPx } = this.layout;
    const [x, y] = this.board.pixelOf(placeOnBoard);
    return [(x - margin) / cellPx - 0.5, (y - margin) / cellPx - 0.5];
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
