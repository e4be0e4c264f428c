import { xOf, yOf, type Grid } from '../../sim/toolkit/grid.ts';
import { DOWN, LEFT, RIGHT, UP } from '../../sim/toolkit/input.ts';
import type { Piece } from './look.ts';
import type { Mark } from './palette.ts';

/** A piece that is further than this from where it was shown jumps there. */
const MAX_GLIDE_CELLS = 2;
/** The cells kept behind a piece: enough to glide over, and to cover its lead on the confirmed state. */
const TRAIL_CELLS = 8;
/** A glide is timed to end this much after the next move is due, so a late move leaves no pause. */
const SLACK_FRAMES = 0.5;

/** In cells; whole numbers are the centres of cells. */
export type Point = readonly [x: number, y: number];

/** A piece on its way along its own path to where the state has it. */
export interface Glide {
  piece: Piece;
  /** The piece's cells, head first, then the ones that it has just left. */
  path: number[];
  marks: Mark[];
  /** Where its two ends are on screen, as fractional indexes into `path`. */
  head: number;
  tail: number;
  cellsPerFrame: number;
  facing: number;
}

export function placeOf(grid: Grid, cell: number): Point {
  return [xOf(grid, cell), yOf(grid, cell)];
}

/** The shortest way from one cell to another, which may lead across the border. */
export function stepBetween(grid: Grid, from: number, to: number): Point {
  const shortest = (span: number, size: number): number => span - size * Math.round(span / size);
  return [
    shortest(xOf(grid, to) - xOf(grid, from), grid.width),
    shortest(yOf(grid, to) - yOf(grid, from), grid.height),
  ];
}

/** For two cells that are neighbours, also across the border. */
export function directionBetween({ width }: Grid, from: number, to: number): number {
  const span = to - from;
  if (Math.abs(span) < width) return span === 1 || span < -1 ? RIGHT : LEFT;
  return span === width || span < -width ? DOWN : UP;
}

/** The place of a fractional index into a path. While it crosses the border it has two, the nearer first. */
export function placesAt(grid: Grid, path: readonly number[], index: number): Point[] {
  const from = path[Math.floor(index)];
  const to = path[Math.ceil(index)];
  const [dx, dy] = stepBetween(grid, from, to);
  const share = index % 1;
  const near: Point = [xOf(grid, from) + dx * share, yOf(grid, from) + dy * share];
  if (from + dx + dy * grid.width === to) return [near];
  const far: Point = [xOf(grid, to) - dx * (1 - share), yOf(grid, to) - dy * (1 - share)];
  return share < 0.5 ? [near, far] : [far, near];
}

function settled(piece: Piece): Glide {
  const { cells, marks, facing } = piece;
  return { piece, path: cells, marks, head: 0, tail: cells.length - 1, cellsPerFrame: 0, facing };
}

/** How many entries the path gains as its head goes from `former` to the first of `cells`; -1 for a jump. */
function movesSince(grid: Grid, former: number, cells: readonly number[]): number {
  const index = cells.slice(0, MAX_GLIDE_CELLS + 1).indexOf(former);
  if (index >= 0 || cells.length > 1) return index;
  const [dx, dy] = stepBetween(grid, former, cells[0]);
  return Math.abs(dx) + Math.abs(dy) <= MAX_GLIDE_CELLS ? 1 : -1;
}

function retarget(grid: Grid, glide: Glide, piece: Piece, glideFrames: number): Glide {
  const { length } = piece.cells;
  const moves = movesSince(grid, glide.path[0], piece.cells);
  if (moves < 0) return settled(piece);
  const extend = <T>(now: T[], before: T[]): T[] =>
    now.concat(before.slice(length - moves, length - moves + TRAIL_CELLS));
  const path = extend(piece.cells, glide.path);
  const head = Math.min(glide.head + moves, MAX_GLIDE_CELLS);

  return {
    piece,
    path,
    marks: extend(piece.marks, glide.marks),
    head,
    // A snake that grew leaves its tail where it is; one that was cut loses it at once.
    tail: Math.max(length - 1, Math.min(glide.tail + moves, length - 1 + head)),
    cellsPerFrame: moves ? Math.max(head, 1) / (glideFrames + SLACK_FRAMES) : glide.cellsPerFrame,
    facing: piece.facing || glide.facing,
  };
}

/** The glides after `elapsedFrames` of game time, which is fractional: the display's rate plays no part. */
export function advanceGlides(
  grid: Grid,
  glides: readonly Glide[],
  pieces: readonly Piece[],
  glideFrames: number,
  elapsedFrames: number,
): Glide[] {
  const byId = new Map(glides.map((glide) => [glide.piece.id, glide]));
  return pieces.map((piece) => {
    const former = byId.get(piece.id);
    if (!former) return settled(piece);
    const glide = former.piece === piece ? former : retarget(grid, former, piece, glideFrames);
    const cells = glide.cellsPerFrame * elapsedFrames;
    return {
      ...glide,
      head: Math.max(0, glide.head - cells),
      tail: Math.max(piece.cells.length - 1, glide.tail - cells),
    };
  });
}
