import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BOT_LEVELS } from '../../../src/lockstep/frame.ts';
import { chromaSnake } from '../../../src/sim/chroma-snake/index.ts';
import { DIRECTION_NAMES, directionOf, isPress, UP } from '../../../src/sim/toolkit/input.ts';
import { matchFrom, newMatch, seeds } from './match.ts';

/** Lets bots play the first seats. Returns seat 0's inputs. */
function play({ state, settings, step, outcome }, levels, frames = Infinity, seed = 1) {
  const played = [];
  while (played.length < frames && !outcome()) {
    const frame = state.frame + 1;
    const inputs = levels.map((level, seat) =>
      chromaSnake.bot(state, settings, { seat, level, seed, frame }),
    );
    step(...inputs);
    played.push(inputs[0]);
  }
  return played;
}

const firstMove = (position, level) =>
  DIRECTION_NAMES[directionOf(play(matchFrom(position), [level], 10).find(isPress))];

for (const level of BOT_LEVELS) {
  test(`${level} goes round poison to its food`, () => {
    const match = matchFrom({ seats: ['5,5R'], remains: '6,5R 7,5B' });
    play(match, [level], 60);
    assert.equal(
      match.cues.map(({ kind }) => kind),
      ['bite'],
    );
  });

  test(`${level} crosses a colour to turn poison into food`, () => {
    const match = matchFrom({ seats: ['5,5R'], remains: '3,5G 2,5R' });
    play(match, [level], 40);
    assert.equal(
      match.cues.map(({ kind }) => kind),
      ['recolour', 'bite'],
    );
  });

  test(`${level} crosses the border only while it wraps`, () => {
    const position = { seats: ['0,5R'], remains: '11,5B 3,5B' };
    assert.is(firstMove({ ...position, border: 'wrap' }, level), 'left');
    assert.is(firstMove({ ...position, border: 'poison' }, level), 'right');
  });

  test(`${level} does not eat itself`, () => {
    assert.is(firstMove({ seats: ['5,5R 5,6R 4,6B 4,5B'], remains: '7,5B' }, level), 'right');
  });

  test(`${level} comes back after dying`, () => {
    const match = matchFrom({ seats: ['0,0R'], border: 'poison' });
    match.step(UP);
    play(match, [level], 125);
    assert.equal(
      match.cues.map(({ kind }) => kind),
      ['poison', 'death', 'spawn'],
    );
  });

  test(`${level} breaks out of a trap, unless its final length is what counts`, () => {
    const trap = { seats: ['0,0R 1,0R 2,0R'], remains: '0,1R' };
    const [peak, final] = ['peak', 'final'].map((measure) => matchFrom(trap, { measure }));
    for (const match of [peak, final]) play(match, [level], 150);
    assert.match(peak.snake(), /^(?!0,0)\d+,\d+R$/);
    assert.is(final.snake(), trap.seats[0]);
  });

  test(`${level} changes its input on less than a third of frames, so that logs pack small`, () => {
    const inputs = play(newMatch(), [level], 3000);
    const changes = inputs.filter((input, i) => input !== inputs[i - 1]).length;
    assert.ok(changes > 100 && changes < inputs.length / 3, `${changes} changes`);
  });
}

test('only easy takes food from under the nose of a hunter', () => {
  const position = { seats: ['5,5R', '7,5G'], remains: '6,5B 2,5B' };
  assert.equal(
    BOT_LEVELS.map((level) => firstMove(position, level)),
    ['right', 'left', 'left'],
  );
});

test('only hard passes by a meal to cut a rival short', () => {
  const position = { seats: ['5,5R', '7,4B 7,5B 8,5B 9,5B 10,5B 11,5B 11,6B 11,7B'], remains: '4,5B' };
  assert.equal(
    BOT_LEVELS.map((level) => firstMove(position, level)),
    ['left', 'left', 'right'],
  );
});

test('each level grows longer than the one below', () => {
  const totals = [0, 0, 0];
  for (const seed of seeds(4)) {
    const match = newMatch({ seats: 3 }, seed);
    play(match, BOT_LEVELS, 4500, seed);
    chromaSnake.scores(match.state, match.settings).forEach((score, seat) => (totals[seat] += score));
  }
  assert.ok(totals[0] > 4 * 5 && totals[0] < totals[1] && totals[1] < totals[2], `${totals}`);
});

for (const [width, height] of [
  [12, 10],
  [32, 24],
  [64, 48],
]) {
  test(`a match on ${width} × ${height} fills the board within six minutes, with seed 0 as with another`, () => {
    for (const seed of [0, 1]) {
      const match = newMatch({ width, height }, seed);
      const { length } = play(match, Array(4).fill('normal'), 6 * 60 * 30, seed);
      assert.ok(match.outcome(), 'it has ended');
      assert.ok(length > 2 * 60 * 30, `it lasted only ${length} frames`);
      assert.is(new Set(match.cuesOf('spawn').map(({ value }) => value)).size, 3);
    }
  });
}

test.run();
