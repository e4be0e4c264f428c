import { DOWN, LEFT, RIGHT, UP } from './input.ts';
import { divide } from './integers.ts';

/** A board's size. Its cells are numbered row by row from the top left: `y * width + x`. */
export interface Grid {
  readonly width: number;
  readonly height: number;
}

export const NO_CELL = -1;

/** The longest side of any board, so a cell's number fits 14 bits. */
export const MAX_SIDE = 128;

export function cellCount({ width, height }: Grid): number {
  return width * height;
}

export function cellAt({ width }: Grid, x: number, y: number): number {
  return y * width + x;
}

export function xOf({ width }: Grid, cell: number): number {
  return cell % width;
}

export function yOf({ width }: Grid, cell: number): number {
  return divide(cell, width);
}

/** The side neighbour in a direction: NO_CELL beyond the edge, and the cell itself for no direction. */
export function neighbour({ width, height }: Grid, cell: number, direction: number): number {
  switch (direction) {
    case UP:
      return cell >= width ? cell - width : NO_CELL;
    case RIGHT:
      return cell % width < width - 1 ? cell + 1 : NO_CELL;
    case DOWN:
      return cell < width * (height - 1) ? cell + width : NO_CELL;
    case LEFT:
      return cell % width > 0 ? cell - 1 : NO_CELL;
    default:
      return cell;
  }
}

/** As `neighbour`, but a step over the edge enters at the opposite side. */
export function wrappedNeighbour(grid: Grid, cell: number, direction: number): number {
  const inside = neighbour(grid, cell, direction);
  if (inside !== NO_CELL) return inside;
  const span = direction === UP || direction === DOWN ? cellCount(grid) - grid.width : grid.width - 1;
  return direction === UP || direction === LEFT ? cell + span : cell - span;
}

/** Side steps from one cell to another on an empty board that does not wrap. */
export function distance(grid: Grid, from: number, to: number): number {
  return Math.abs(xOf(grid, from) - xOf(grid, to)) + Math.abs(yOf(grid, from) - yOf(grid, to));
}
