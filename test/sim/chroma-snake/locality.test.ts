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
function corrections({ game, newMatch }, seed, { othersAreHeard }) {
  const { state, settings } = newMatch({ seats: 4 }, seed);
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

function percentOf(found, key) {
  assert.ok(found.length > 300, `only ${found.length} wrong guesses`);
  return (100 * found.filter((each) => each[key]).length) / found.length;
}

const [amongPeople, amongComputers] = [true, false].map((othersAreHeard) =>
  seeds(2).flatMap((seed) => corrections(rules2, seed, { othersAreHeard })),
);

test('a wrong guess seldom changes a cell far from the late snake, where under rules 1 it mostly does', () => {
  const before = percentOf(corrections(rules1, 0, { othersAreHeard: true }), 'farChanges');
  const after = percentOf(amongPeople, 'farChanges');
  assert.ok(before > 40 && after <= 5, `${before}% and ${after}%`);
});

for (const [others, found] of [
  ['person', amongPeople],
  ['computer player', amongComputers],
]) {
  test(`at most 5% of wrong guesses move another ${others}'s head by over a cell`, () => {
    const percent = percentOf(found, 'seatJumps');
    assert.ok(percent <= 5, `${percent}%`);
  });
}

test.run();
