import { placeOf } from './geometry.ts';
import { NIGHT } from './palette.ts';
import { box, type Pen } from './pen.ts';
import type { Stage } from './stage.ts';

/** All that lies still, kept from paint to paint, so that a full board costs little more than an empty one. */
export class Backdrop {
  private readonly image: HTMLCanvasElement;
  private readonly context: CanvasRenderingContext2D;
  private readonly shown: Int32Array;
  private key: string | undefined;

  constructor(private readonly stage: Stage) {
    const { width, height } = stage.layout;
    this.image = Object.assign(document.createElement('canvas'), { width, height });
    this.context = this.image.getContext('2d', { alpha: false })!;
    this.shown = new Int32Array(stage.grid.width * stage.grid.height);
    this.clear();
  }

  clear(): void {
    this.context.save();
    this.context.resetTransform();
    this.context.fillStyle = NIGHT;
    this.context.fillRect(0, 0, this.image.width, this.image.height);
    this.context.restore();
    this.shown.fill(0);
  }

  /** Calls `paint` only when the key has changed. */
  scenery(key: string, paint: (pen: Pen) => void): void {
    if (key !== this.key) this.stage.draw(paint, this.context);
    this.key = key;
  }

  /** Repaints the cells whose code has changed; all start at 0. `paint` makes the picture for a code. */
  tiles(codeAt: (cell: number) => number, paint: (pen: Pen, code: number) => void): void {
    const { stage, shown } = this;
    for (let cell = 0; cell < shown.length; cell++) {
      const code = codeAt(cell);
      if (code === shown[cell]) continue;
      shown[cell] = code;
      const tile = stage.sprite(
        code,
        (pen) => {
          box(pen, NIGHT, -0.5, -0.5, 1, 1);
          paint(pen, code);
        },
        1,
      );
      stage.stamp(tile, placeOf(stage.grid, cell), this.context);
    }
  }

  show(): void {
    this.stage.context.drawImage(this.image, 0, 0);
  }
}
