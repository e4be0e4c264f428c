import { xOf, yOf, type Grid } from '../../sim/toolkit/grid.ts';
import { DX, DY } from '../../sim/toolkit/input.ts';
import { placesAt, stepBetween, type Glide, type Point } from './glide.ts';
import { CHECKER, NIGHT, WHITE, type Mark } from './palette.ts';
import { disc, outline, ring, type Pen, type Sprite, type Stage } from './stage.ts';

export function placeOf(grid: Grid, cell: number): Point {
  return [xOf(grid, cell), yOf(grid, cell)];
}

/** A faint chessboard, by which the eye follows a row or a column. */
export function paintFloor(pen: Pen, { width, height }: Grid): void {
  pen.fillStyle = CHECKER;
  for (let y = 0; y < height; y++)
    for (let x = y % 2; x < width; x += 2) pen.fillRect(x - 0.5, y - 0.5, 1, 1);
}

export type Eyes = 'open' | 'wild' | 'dead';

/** Two eyes that look one way. A triangle has room for them only near its base. */
export function paintEyes(pen: Pen, face: Mark['shape'], facing: number, eyes: Eyes): void {
  const low = face === 'triangle';
  const [dx, dy] = [DX[facing], DY[facing]];
  for (const side of [-1, 1]) {
    const x = side * (low ? 0.135 : 0.17) + dx * 0.04;
    const y = (low ? 0.15 : -0.02) + dy * 0.05;
    if (eyes === 'dead') outline(pen, NIGHT, 0.07, `M${x - 0.08} ${y - 0.08}l.16.16m0-.16-.16.16`);
    else if (eyes === 'wild') outline(pen, NIGHT, 0.09, `M${x + side * 0.05} ${y - 0.04}l${-side * 0.1} .07`);
    else {
      disc(pen, WHITE, 0.135, x, y);
      ring(pen, NIGHT, 0.03, 0.135, x, y);
      disc(pen, NIGHT, 0.075, x + dx * 0.055, y + dy * 0.055);
    }
  }
}

/** Puts a sprite at a fractional index of a glide's path: on both sides of the border while it crosses. */
export function stampAlong(stage: Stage, sprite: Sprite, { path }: Glide, index: number): void {
  for (const place of placesAt(stage.grid, path, index)) stage.stamp(sprite, place);
}

/** The band that joins a snake's segments, `thickness` cells wide. Each cell paints its own half of a link. */
export function paintLinks(
  stage: Stage,
  glide: Glide,
  thickness: number,
  fillOf: (mark: Mark) => string,
): void {
  const { context, grid, layout } = stage;
  const { path, marks, head, tail } = glide;
  const half = Math.max(1, Math.round((layout.cellPx * thickness) / 2));
  let filled: Mark | undefined;
  for (let index = Math.round(head); index <= Math.round(tail); index++) {
    if (marks[index] !== filled) context.fillStyle = fillOf((filled = marks[index]));
    const [x, y] = placeOf(grid, path[index]);
    for (const side of [-1, 1]) {
      const reach = (to: number): number => Math.max(0, Math.min(0.5, (to - index) * side));
      const [from, to] = [reach(head), reach(tail)];
      if (from === to) continue;
      const [dx, dy] = stepBetween(grid, path[index], path[index + side]);
      const [x0, y0] = stage.pixelOf([x + dx * from, y + dy * from]);
      const [x1, y1] = stage.pixelOf([x + dx * to, y + dy * to]);
      if (dx) context.fillRect(x0, y0 - half, x1 - x0, 2 * half);
      else context.fillRect(x0 - half, y0, 2 * half, y1 - y0);
    }
  }
}

/** Every segment but the head. They keep to their cells; only the last slides, in under the one before it. */
export function paintSegments(stage: Stage, glide: Glide, spriteOf: (mark: Mark) => Sprite): void {
  const { path, marks, head, tail, piece } = glide;
  if (piece.cells.length === 1) return;
  let mark = marks[Math.ceil(tail)];
  let sprite = spriteOf(mark);
  if (tail % 1) stampAlong(stage, sprite, glide, tail);
  for (let index = Math.floor(tail); index > head; index--) {
    if (marks[index] !== mark) sprite = spriteOf((mark = marks[index]));
    stage.stamp(sprite, placeOf(stage.grid, path[index]));
  }
}

/** The white edge by which players find their own snake. `thickness` is that of the body that goes on top. */
export function paintHalo(stage: Stage, glide: Glide, thickness: number): void {
  const width = thickness + Math.max(0.14, 2 / stage.layout.cellPx);
  const sprite = stage.sprite(`halo ${thickness}`, (pen) => disc(pen, WHITE, width / 2));
  paintLinks(stage, glide, width, () => WHITE);
  paintSegments(stage, glide, () => sprite);
}

/** Whether an own piece, running ahead of the confirmed state, is shown to have reached a cell. */
export function hasPassed({ path, head }: Glide, cell: number, confirmedHead: number): boolean {
  const index = path.indexOf(cell);
  return index >= 0 && index > head - 0.5 && index < path.indexOf(confirmedHead);
}
