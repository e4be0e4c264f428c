import { ignoreCue } from '../../src/lockstep/simulation.ts';
import { laySnake } from '../../src/sim/classic-snake/entering.ts';
import { moveSnakes, outcome, queueTurn } from '../../src/sim/classic-snake/rules.ts';
import { checkSettings } from '../../src/sim/classic-snake/settings.ts';
import { emptyState, segmentsOf } from '../../src/sim/classic-snake/state.ts';
import { cellAt, xOf, yOf } from '../../src/sim/toolkit/grid.ts';
import { DIRECTION_NAMES } from '../../src/sim/toolkit/input.ts';

export function directionNamed(name) {
  const direction = DIRECTION_NAMES.indexOf(name);
  if (direction < 0) throw new Error(`"${name}" is not a direction`);
  return direction;
}

export const parseCells = (grid, text) =>
  text.split(' ').map((pair) => cellAt(grid, ...pair.split(',').map(Number)));

export const formatCells = (grid, cells) =>
  cells.map((cell) => `${xOf(grid, cell)},${yOf(grid, cell)}`).join(' ');

export function play({ width, height, snake, heading, apple, steps }) {
  // A position may be smaller than set-up allows.
  const settings = { ...checkSettings({}), width, height };
  const state = emptyState(settings, 0);
  laySnake(state, settings, 0, parseCells(settings, snake), directionNamed(heading));
  if (apple) state.apples.set(parseCells(settings, apple));
  for (const step of steps) {
    if (step !== 'none') queueTurn(state, 0, directionNamed(step));
    moveSnakes(state, settings, ignoreCue);
  }
  const ended = outcome(state, settings);
  const score = state.scores[0];
  if (ended?.winners.length === 0) return { status: 'crashed', score };
  return {
    status: ended ? 'won' : 'playing',
    score,
    snake: formatCells(settings, segmentsOf(state, settings, 0)),
  };
}
