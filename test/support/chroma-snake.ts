// Positions of Chroma Snake in the notation of the scenario files: "2,2R 1,2G".
import { addHead, noteMove, shed, unusedWild } from '../../src/sim/chroma-snake/bodies.ts';
import {
  BORDER_NAMES,
  bodyCells,
  colourAt,
  emptyState,
  hasRemains,
  isAlive,
  isRules2,
  isSpawnable,
  withRules2Fields,
} from '../../src/sim/chroma-snake/state.ts';
import { cellAt, xOf, yOf } from '../../src/sim/toolkit/grid.ts';

const LETTERS = ' RGB';

/** The seats' snakes first, then the wild ones. */
export const livingSnakes = (state) => [...state.snakeLength.keys()].filter((snake) => isAlive(state, snake));

export const spawnableCount = (state) => state.cells.filter((_, cell) => isSpawnable(state, cell)).length;

function parseCells(state, text) {
  return (text.match(/\S+/g) ?? []).map((word) => {
    const [, x, y, letter] = word.match(/^(\d+),(\d+)([RGB])$/) ?? [];
    if (!(+x < state.width && +y < state.height)) {
      throw new Error(`"${word}" is not a cell of the board with a colour, such as 2,1R`);
    }
    return { word, cell: cellAt(state, +x, +y), colour: LETTERS.indexOf(letter) };
  });
}

function makeCells(state, cells) {
  return cells
    .map((cell) => `${xOf(state, cell)},${yOf(state, cell)}${LETTERS[colourAt(state, cell)]}`)
    .join(' ');
}

export function layDown(state, snake, text) {
  for (const { word, cell, colour } of parseCells(state, text).reverse()) {
    if ((colourAt(state, cell) || colour) !== colour)
      throw new Error(`"${word}" gives a cell a second colour`);
    addHead(state, snake, cell, colour);
  }
  noteMove(state, snake);
  if (isRules2(state)) state.snakeTag[snake] = snake;
  return snake;
}

export function parseBorder(name) {
  if (!BORDER_NAMES.includes(name))
    throw new Error(`the border is ${BORDER_NAMES.join(' or ')}, not "${name}"`);
  return BORDER_NAMES.indexOf(name);
}

export function makePosition({
  width,
  height,
  border = 'stop',
  seats = [],
  wild = [],
  remains = '',
  seed = 1,
  version = 1,
}) {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= 128)) {
    throw new Error('width and height are whole numbers from 1 to 128');
  }
  const empty = emptyState({ width, height }, seed);
  const state = version === 1 ? empty : withRules2Fields(empty);
  state.border = parseBorder(border);
  shed(state, layDown(state, unusedWild(state), remains), 0);
  state.wildPeak = 0;
  for (const text of seats) layDown(state, state.seats++, text);
  for (const text of wild) layDown(state, unusedWild(state), text);
  return state;
}

export const snakeText = (state, snake) => makeCells(state, bodyCells(state, snake));

export const remainsText = (state) =>
  makeCells(
    state,
    [...state.cells.keys()].filter((cell) => hasRemains(state, cell)),
  );
