// Where new apples appear.
import { cellCount, NO_CELL, type Grid } from '../toolkit/grid.ts';
import { noise, randomBelow } from '../toolkit/random.ts';
import { appleCells, holdsApple, holdsSnake, type ClassicState } from './state.ts';

/** Picks one of `free` free cells, of which there is at least one. */
export type AppleDraw = (state: ClassicState, grid: Grid, free: number, apple: number) => number;

export function isFree(state: ClassicState, cell: number): boolean {
  return !holdsSnake(state, cell) && !holdsApple(state, cell);
}

/** One draw picks among the free cells, however few are left. */
export const drawAmongFreeCells: AppleDraw = (state, _, free) => {
  let cell = NO_CELL;
  for (let toSkip = randomBelow(state.random, free); toSkip >= 0;) if (isFree(state, ++cell)) toSkip--;
  return cell;
};

/** Tries cells until one is free, so a wrong guess about where a rival lies does not move the apple. */
export const drawUntilFree: AppleDraw = (state, grid, _, apple) => {
  for (let attempt = 0; ; attempt++) {
    const cell = noise(state.random[0], state.clock, apple, attempt) % cellCount(grid);
    if (isFree(state, cell)) return cell;
  }
};

export function placeApples(state: ClassicState, grid: Grid, draw: AppleDraw): void {
  for (let apple = 0; apple < state.apples.length; apple++) {
    if (state.apples[apple] !== NO_CELL) continue;
    const taken = state.lengths.reduce((sum, length) => sum + length, appleCells(state).length);
    if (taken === cellCount(grid)) return;
    state.apples[apple] = draw(state, grid, cellCount(grid) - taken, apple);
  }
}
