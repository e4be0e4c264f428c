// A peer draws on from a guess while a player's input is late. The guess must not move the rest of the board.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { copyState } from '../../../src/lockstep/state.ts';
import { colourAt, headCell, isAlive } from '../../../src/sim/chroma-snake/state.ts';
import { distance } from '../../../src/sim/toolkit/grid.ts';
import { NONE } from '../../../src/sim/toolkit/input.ts';
import { rules1, rules2, seeds } from './match.ts';

const LATE_FRAMES = 12;

/** All through a match, runs 12 frames both as played and with nothing pressed in seat 0. */
function corrections({ game, newMatch }, given, seed, { othersAreHeard }) {
  const { state, settings } = newMatch(given, seed);
  const botInputs = (side) =>
    seeds(side.seats).map((seat) =>
      game.bot(side, settings, { seat, level: 'normal', seed, frame: side.frame }),
    );
  const found = [];
  while (!state.ended) {
    const guess = copyState(state);
    const trail = [];
    for (let frame = 0; frame < LATE_FRAMES && !state.ended && !guess.ended; frame++) {
      const real = botInputs(state);
      game.step(guess, [NONE, ...(othersAreHeard ? real : botInputs(guess)).slice(1)], settings, () => {});
      game.step(state, real, settings, () => {});
      for (const side of [state, guess]) if (isAlive(side, 0)) trail.push(headCell(side, 0));
    }
    const jumps = (seat) =>
      isAlive(state, seat) !== isAlive(guess, seat) ||
      (isAlive(state, seat) && distance(state, headCell(state, seat), headCell(guess, seat)) > 1);
    // The late snake's own body is redrawn, wherever it lies.
    for (const side of [state, guess])
      trail.push(...side.segmentCell.filter((_, segment) => side.segmentSnake[segment] === 0));
    const changed = seeds(state.cells.length).filter(
      (cell) => colourAt(state, cell) !== colourAt(guess, cell),
    );
    if (changed.length === 0) continue;
    const isFar = (cell) => trail.every((near) => distance(state, cell, near) > 8);
    found.push({ seatJumps: seeds(state.seats).slice(1).some(jumps), farChanges: changed.some(isFar) });
  }
  return found;
}

function percentOf(rules, given, options, key) {
  const found = seeds(2).flatMap((seed) => corrections(rules, given, seed, options));
  assert.ok(found.length > 300, `only ${found.length} wrong guesses`);
  const percent = (100 * found.filter((each) => each[key]).length) / found.length;
  return percent;
}

test('a wrong guess seldom changes a cell far from the late snake, where under rules 1 it mostly does', () => {
  const [before, after] = [rules1, rules2].map((rules) =>
    percentOf(rules, { seats: 4 }, { othersAreHeard: true }, 'farChanges'),
  );
  assert.ok(before > 40 && after <= 5, `${before}% and ${after}%`);
});

for (const [others, othersAreHeard] of [
  ['person', true],
  ['computer player', false],
]) {
  test(`at most 5% of wrong guesses move another ${others}'s head by over a cell`, () => {
    const percent = percentOf(rules2, { seats: 4 }, { othersAreHeard }, 'seatJumps');
    assert.ok(percent <= 5, `${percent}%`);
  });
}

test.run();
