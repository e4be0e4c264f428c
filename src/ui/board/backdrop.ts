import type { Grid } from '../../sim/toolkit/grid.ts';
import { placeOf } from './geometry.ts';
import { Layer } from './layer.ts';
import { NIGHT } from './palette.ts';
import { box, type Pen } from './pen.ts';
import type { SpriteCache } from './sprites.ts';

/** All that lies still, kept from paint to paint, so that a full board costs little more than an empty one. */
export class Backdrop {
  readonly canvas: HTMLCanvasElement;
  private readonly layer: Layer;
  private readonly shown: Int32Array;
  private key: string | undefined;

  constructor(
    private readonly screen: Layer,
    private readonly grid: Grid,
    private readonly sprites: SpriteCache,
  ) {
    const { fullWidth: width, fullHeight: height } = screen.layout;
    this.canvas = Object.assign(document.createElement('canvas'), { width, height });
    this.layer = new Layer(this.canvas.getContext('2d', { alpha: false })!, screen.layout);
    this.shown = new Int32Array(grid.width * grid.height);
    this.clear();
  }

  clear(): void {
    const { context } = this.layer;
    context.save();
    context.resetTransform();
    context.fillStyle = NIGHT;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    context.restore();
    this.shown.fill(0);
  }

  /** Calls `paint` only when the key has changed. */
  scenery(key: string, paint: (pen: Pen) => void): void {
    if (key !== this.key) this.layer.draw(paint);
    this.key = key;
  }

  /** Repaints the cells whose code has changed; all start at 0. `paint` makes the sprite for a code. */
  tiles(codeAt: (cell: number) => number, paint: (pen: Pen, code: number) => void): void {
    const { shown } = this;
    for (let cell = 0; cell < shown.length; cell++) {
      const code = codeAt(cell);
      if (code === shown[cell]) continue;
      shown[cell] = code;
      const paintTile = (pen: Pen): void => {
        box(pen, NIGHT, -0.5, -0.5, 1, 1);
        paint(pen, code);
      };
      this.layer.stamp(this.sprites.get(code, paintTile, 1), placeOf(this.grid, cell));
    }
  }

  show(): void {
    const { context, scroll } = this.screen;
    context.drawImage(this.canvas, -scroll[0], -scroll[1]);
  }
}
