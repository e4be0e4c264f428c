// Rules 2's wild heads: they keep out of crowds, until a flood of them closes in from the border.
import { NO_COLOUR } from '../toolkit/colours.ts';
import { cellAt, xOf, yOf, type Grid } from '../toolkit/grid.ts';
import { divide, SECOND } from '../toolkit/integers.ts';
import type { Below } from '../toolkit/random.ts';
import { unusedWild } from './bodies.ts';
import { FLOOD_COUNT, FLOOD_HEAD, WILD_COUNT, WILD_HEAD } from './chance.ts';
import type { ChromaSnakeSettings } from './settings.ts';
import { headsDue, placeHead, wildRate } from './spawning.ts';
import { colourAt, isSpawnable, type ChromaSnakeState, type Rules2State } from './state.ts';
import type { Turn } from './turn.ts';

export const FLOOD_WARNING_FRAMES = 5 * SECOND;
const LONGEST_FLOOD_SECONDS = 20;

/** The flood comes when the rate of wild heads has climbed to this. Rates are heads a minute per 1,000 cells. */
const RATE_THAT_FLOODS = 4480;
const RATE_UNDER_WATER = 12_000;

/** Before the flood a head appears only with nothing this near it, which keeps three quarters of the board open. */
const OPEN_RADIUS = 2;

/** The frame on which the flood begins: never before the rate's first doubling, or without a full warning. */
export function floodFrame({ wildPerMinute, wildDoublingSeconds }: ChromaSnakeSettings): number {
  const period = wildDoublingSeconds * SECOND;
  let frame = 0;
  let rate = wildPerMinute;
  for (; 2 * rate <= RATE_THAT_FLOODS; rate *= 2) frame += period;
  frame += divide((RATE_THAT_FLOODS - rate) * period, rate);
  return Math.max(frame, period, FLOOD_WARNING_FRAMES + 1);
}

/** A match that is set to be very short has a short flood. */
function floodFrames({ wildDoublingSeconds }: ChromaSnakeSettings): number {
  return Math.min(wildDoublingSeconds, LONGEST_FLOOD_SECONDS) * SECOND;
}

/** The match's last frame, unless a very small board is full sooner. */
export function lastFrame(settings: ChromaSnakeSettings): number {
  return floodFrame(settings) + floodFrames(settings);
}

/** How many rings of cells, from the border inward, are under water. The innermost goes on the last frame. */
export function floodDepth(state: ChromaSnakeState, settings: ChromaSnakeSettings): number {
  const flooded = state.frame - floodFrame(settings);
  const rings = (Math.min(state.width, state.height) + 1) >> 1;
  return flooded < 0 ? 0 : 1 + divide(flooded * (rings - 1), floodFrames(settings));
}

/** 0 for the cells along the border. */
export function ringOf(grid: Grid, cell: number): number {
  const [x, y] = [xOf(grid, cell), yOf(grid, cell)];
  return Math.min(x, y, grid.width - 1 - x, grid.height - 1 - y);
}

/** It looks only nearby: a count over the whole board would let one player's move decide a head far away. */
function isInTheOpen(state: ChromaSnakeState, cell: number): boolean {
  const [x, y] = [xOf(state, cell), yOf(state, cell)];
  const [left, right] = [Math.max(0, x - OPEN_RADIUS), Math.min(state.width - 1, x + OPEN_RADIUS)];
  const [top, bottom] = [Math.max(0, y - OPEN_RADIUS), Math.min(state.height - 1, y + OPEN_RADIUS)];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (colourAt(state, cellAt(state, column, row)) !== NO_COLOUR) return false;
    }
  }
  return true;
}

function placeWildHead(turn: Turn<Rules2State>, cell: number, below: Below): void {
  const { state } = turn;
  const snake = unusedWild(state);
  placeHead(turn, snake, cell, below);
  state.snakeTag[snake] = below(0x80000000);
  state.snakePoints[snake] = 0;
}

/** Each head has one cell to try. If that will not do, it stays away, and the others come all the same. */
function offerHeads(
  turn: Turn<Rules2State>,
  purpose: number,
  count: number,
  suits: (cell: number) => boolean,
): void {
  const { state, chance } = turn;
  for (let attempt = 0; attempt < count; attempt++) {
    const below = chance.draws(purpose, attempt);
    const cell = below(state.cells.length);
    if (isSpawnable(state, cell) && suits(cell)) placeWildHead(turn, cell, below);
  }
}

export function releaseHeadsIntoOpenSpace(turn: Turn<Rules2State>): void {
  const { state, settings, chance } = turn;
  const rate = wildRate(settings, Math.min(state.frame, floodFrame(settings)));
  offerHeads(turn, WILD_HEAD, headsDue(state, rate, chance.draws(WILD_COUNT)), (cell) =>
    isInTheOpen(state, cell),
  );
}

export function raiseFlood(turn: Turn<Rules2State>): void {
  const { state, settings, chance, cue } = turn;
  const flooded = state.frame - floodFrame(settings);
  if (flooded === -FLOOD_WARNING_FRAMES) cue({ kind: 'flood-warning' });
  if (flooded === 0) cue({ kind: 'flood' });
  if (flooded < 0) return;
  if (flooded < floodFrames(settings)) {
    const depth = floodDepth(state, settings);
    const count = headsDue(state, RATE_UNDER_WATER, chance.draws(FLOOD_COUNT));
    offerHeads(turn, FLOOD_HEAD, count, (cell) => ringOf(state, cell) < depth);
    return;
  }
  // The last wave takes every cell that is left, so the match ends exactly when its countdown does.
  for (let cell = 0; cell < state.cells.length; cell++) {
    if (isSpawnable(state, cell)) placeWildHead(turn, cell, chance.draws(FLOOD_HEAD, cell));
  }
}
