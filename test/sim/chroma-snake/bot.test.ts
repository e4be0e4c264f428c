import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BOT_LEVELS } from '../../../src/lockstep/frame.ts';
import { DIRECTION_NAMES, directionOf, isPress, UP } from '../../../src/sim/toolkit/input.ts';
import { rules1, seeds, testBothRules } from './match.ts';

/** Lets bots play the first seats. Returns seat 0's inputs. */
function play({ game, state, settings, step, outcome }, levels, frames = Infinity, seed = 1) {
  const played = [];
  while (played.length < frames && !outcome()) {
    const frame = state.frame + 1;
    const inputs = levels.map((level, seat) => game.bot(state, settings, { seat, level, seed, frame }));
    step(...inputs);
    played.push(inputs[0]);
  }
  return played;
}

const firstMove = ({ matchFrom }, position, level) =>
  DIRECTION_NAMES[directionOf(play(matchFrom(position), [level], 10).find(isPress))];

for (const level of BOT_LEVELS) {
  testBothRules(`${level} goes round poison to its food`, ({ matchFrom }) => {
    const match = matchFrom({ seats: ['5,5R'], remains: '6,5R 7,5B' }, { measure: 'peak' });
    play(match, [level], 60);
    assert.equal(
      match.cues.map(({ kind }) => kind),
      ['bite'],
    );
  });

  testBothRules(`${level} crosses a colour to turn poison into food`, ({ matchFrom }) => {
    const match = matchFrom({ seats: ['5,5R'], remains: '3,5G 2,5R' }, { measure: 'peak' });
    play(match, [level], 40);
    assert.equal(
      match.cues.map(({ kind }) => kind),
      ['recolour', 'bite'],
    );
  });

  testBothRules(`${level} crosses the border only while it wraps`, (rules) => {
    const position = { seats: ['0,5R'], remains: '11,5B 3,5B' };
    assert.is(firstMove(rules, { ...position, border: 'wrap' }, level), 'left');
    assert.is(firstMove(rules, { ...position, border: 'poison' }, level), 'right');
  });

  testBothRules(`${level} does not eat itself`, (rules) => {
    assert.is(firstMove(rules, { seats: ['5,5R 5,6R 4,6B 4,5B'], remains: '7,5B' }, level), 'right');
  });

  testBothRules(`${level} comes back after dying`, ({ matchFrom }) => {
    const match = matchFrom({ seats: ['0,0R'], border: 'poison' });
    match.step(UP);
    play(match, [level], 125);
    assert.equal(
      match.cues.map(({ kind }) => kind),
      ['poison', 'death', 'spawn'],
    );
  });

  testBothRules(`${level} breaks out of a trap, unless its final length is what counts`, ({ matchFrom }) => {
    const trap = { seats: ['0,0R 1,0R 2,0R'], remains: '0,1R' };
    const [peak, final] = ['peak', 'final'].map((measure) => matchFrom(trap, { measure }));
    for (const match of [peak, final]) play(match, [level], 150);
    assert.match(peak.snake(), /^(?!0,0)\d+,\d+R$/);
    assert.is(final.snake(), trap.seats[0]);
  });

  testBothRules(
    `${level} changes its input on about a third of frames at most, so that logs pack small`,
    ({ newMatch }) => {
      const inputs = play(newMatch(), [level], 3000);
      const changes = inputs.filter((input, i) => input !== inputs[i - 1]).length;
      // Normal taps every sixth frame, which is a third exactly; bolting adds a little.
      assert.ok(changes > 100 && changes < inputs.length * 0.34, `${changes} changes`);
    },
  );
}

testBothRules('only easy takes food from under the nose of a hunter', (rules) => {
  const position = { seats: ['5,5R', '7,5G'], remains: '6,5B 2,5B' };
  assert.equal(
    BOT_LEVELS.map((level) => firstMove(rules, position, level) === 'right'),
    [true, false, false],
  );
});

testBothRules('only hard passes by a meal to cut a rival short', (rules) => {
  const position = { seats: ['5,5R', '7,4B 7,5B 8,5B 9,5B 10,5B 11,5B 11,6B 11,7B'], remains: '4,5B' };
  assert.equal(
    BOT_LEVELS.map((level) => firstMove(rules, position, level)),
    ['left', 'left', 'right'],
  );
});

testBothRules('each level grows longer than the one below', ({ newMatch }) => {
  const totals = [0, 0, 0];
  for (const seed of seeds(2)) {
    const match = newMatch({ seats: 3 }, seed);
    play(match, BOT_LEVELS, 4500, seed);
    match.scores().forEach((score, seat) => (totals[seat] += score));
  }
  assert.ok(totals[0] > 2 * 5 && totals[0] < totals[1] && totals[1] < totals[2], `${totals}`);
});

for (const [width, height, seed] of [
  [12, 10, 1],
  [32, 24, 0],
  [64, 48, 2],
]) {
  test(`a match on ${width} × ${height} with seed ${seed} fills the board within six minutes (rules 1)`, () => {
    const match = rules1.newMatch({ width, height }, seed);
    const { length } = play(match, Array(4).fill('normal'), 6 * 60 * 30, seed);
    assert.ok(match.outcome(), 'it has ended');
    assert.ok(length > 2 * 60 * 30, `it lasted only ${length} frames`);
    assert.is(new Set(match.cuesOf('spawn').map(({ value }) => value)).size, 3);
  });
}

test.run();
