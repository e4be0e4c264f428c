import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chromaChase } from '../../../src/sim/chroma-chase/index.ts';
import { blankState, setUpRound } from '../../../src/sim/chroma-chase/round.ts';
import { corridorCells, DOT, tileAt } from '../../../src/sim/chroma-chase/state.ts';
import { xOf, yOf } from '../../../src/sim/toolkit/grid.ts';

const start = (given, seed) => chromaChase.start(chromaChase.checkSettings(given), seed);

/** A search of the test's own, so that a fault in the game's cannot hide one in the maze. */
function walk(open: Set<number>, width: number, from: number) {
  const steps = new Map([[from, 0]]);
  for (const [cell, count] of steps) {
    for (const next of [cell - 1, cell + 1, cell - width, cell + width]) {
      if (open.has(next) && !steps.has(next)) steps.set(next, count + 1);
    }
  }
  return steps;
}

function checkRound(width: number, height: number, seed: number) {
  const state = start({ width, height }, seed);
  const open = new Set(corridorCells(state));
  const demand = (holds, what) => holds || assert.unreachable(`${width} × ${height}, seed ${seed}: ${what}`);
  for (const cell of open) {
    const [x, y] = [xOf(state, cell), yOf(state, cell)];
    demand(x > 0 && y > 0 && x < width - 1 && y < height - 1, 'a gap in the outer wall');
    demand([-1, 1, -width, width].filter((side) => open.has(cell + side)).length >= 2, 'a dead end');
    demand(![1, width, width + 1].every((side) => open.has(cell + side)), 'a corridor two cells wide');
  }
  demand(open.size * 3 > (width - 2) * (height - 2), 'more than two thirds of the inside is wall');

  const [red, green, blue] = state.cells;
  const fromRed = walk(open, width, red);
  demand(fromRed.size === open.size, 'not connected');
  const paths = [fromRed.get(green), fromRed.get(blue), walk(open, width, green).get(blue)];
  const [shortest, longest] = [Math.min(...paths), Math.max(...paths)];
  demand(shortest >= Math.min(width, height) - 3, `figures only ${shortest} apart`);
  demand(longest - shortest <= Math.max(2, shortest / 8), `uneven paths of ${paths}`);

  const dots = [...open].filter((cell) => tileAt(state, cell) === DOT);
  demand(dots.length === Math.floor((open.size * 60) / 100) && dots.length === state.dotsLeft, 'the dots');
  demand(!state.cells.some((cell) => dots.includes(cell)), 'a dot under a figure');
}

test('P2: mazes of any size are closed, connected and free of dead ends, with fair starts', () => {
  const side = fc.integer({ min: 9, max: 128 });
  const extremes = [9, 10, 127, 128];
  const examples = extremes.flatMap((width) => extremes.map((height) => [width, height, 0]));
  fc.assert(fc.property(side, side, fc.nat(), checkRound), { seed: 1, numRuns: 40, examples });
});

test('P2: so are the smallest, which leave the least choice', () => {
  for (let seed = 0; seed < 900; seed++) checkRound(9 + (seed % 4), 9 + ((seed >> 2) % 4), seed);
});

test('P2: the work of a set-up grows no faster than the board', () => {
  // Counts reads of the board, as a clock would make the test depend on the machine.
  for (const [width, height] of [
    [9, 9],
    [128, 9],
    [27, 19],
    [128, 128],
  ]) {
    const settings = chromaChase.checkSettings({ width, height });
    const state = blankState(settings, width);
    const { tiles } = state;
    let reads = 0;
    Object.defineProperty(state, 'tiles', { get: () => (reads++, tiles) });
    setUpRound(state, settings);
    assert.ok(reads < 100 * width * height, `${reads} reads for ${width} × ${height}`);
  }
});

test('P2: no colour starts nearer to its prey, or to the middle, than another', () => {
  const sums = [0, 1, 2].map(() => ({ prey: 0, middle: 0 }));
  const rounds = 2000;
  for (let seed = 0; seed < rounds; seed++) {
    const state = start({}, seed);
    const open = new Set(corridorCells(state));
    state.cells.forEach((cell, seat) => {
      sums[seat].prey += walk(open, 27, cell).get(state.cells[(seat + 2) % 3]);
      sums[seat].middle += Math.abs(xOf(state, cell) - 13) + Math.abs(yOf(state, cell) - 9);
    });
  }
  for (const measure of ['prey', 'middle']) {
    const means = sums.map((sum) => sum[measure] / rounds);
    assert.ok(Math.max(...means) - Math.min(...means) < 0.5, `${measure}: ${means}`);
  }
});

test('P2: there is always a dot, and never one under a figure', () => {
  assert.is(start({ width: 9, height: 9, dotPercent: 1 }, 0).dotsLeft, 1);
  const full = start({ dotPercent: 100 }, 0);
  assert.is(full.dotsLeft, corridorCells(full).length - 3);
});

test.run();
