import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { floodDepth, lastFrame, ringOf } from '../../../src/sim/chroma-snake/flood.ts';
import { wildScore } from '../../../src/sim/chroma-snake/scoring.ts';
import { SHIELD_FRAMES } from '../../../src/sim/chroma-snake/shields.ts';
import { FIRST_WILD, isAlive, shieldFramesLeft } from '../../../src/sim/chroma-snake/state.ts';
import { DOWN, LEFT, NONE, press, RIGHT, UP } from '../../../src/sim/toolkit/input.ts';
import { spawnableCount } from '../../support/chroma-snake.ts';
import { rules1, rules2, seeds, testBothRules } from './match.ts';

const { matchFrom, newMatch } = rules2;

function shielded(position) {
  const match = matchFrom(position);
  match.state.seatShieldFrames[0] = SHIELD_FRAMES;
  return match;
}

function stepBots({ game, state, settings, step }, level = 'normal') {
  const turn = { level, seed: 1, frame: state.frame + 1 };
  step(...seeds(state.seats).map((seat) => game.bot(state, settings, { ...turn, seat })));
}

test('S12 a bite scores the length that it makes, and points outlast a death', () => {
  const match = matchFrom({ seats: ['0,0R', '3,1G'], remains: '1,0B 2,0B 3,0B' });
  match.hold(7, RIGHT);
  assert.equal(match.scores(), [2 + 3 + 4, 0]);
  match.step(NONE, press(UP));
  assert.not(isAlive(match.state, 0));
  assert.equal(match.scores(), [9, 2]);
});

test('S12 wild snakes score each for itself, and a new one starts from nothing', () => {
  const match = matchFrom({ wild: ['0,0R', '11,0R'], remains: '1,0B 0,1R 10,0B 11,1R' });
  match.hold(10);
  assert.is(wildScore(match.state, match.settings), 2);

  const crowded = newMatch({ seats: 1 });
  while (!crowded.outcome()) {
    crowded.step();
    const { snakeLength, snakeHeading, snakePoints } = crowded.state;
    const isNew = (snake) => snake >= FIRST_WILD && snakeLength[snake] === 1 && snakeHeading[snake] === NONE;
    assert.ok(snakePoints.every((points, snake) => points === 0 || !isNew(snake)));
  }
  assert.equal(crowded.outcome(), { winners: [] }, 'a seat that never moves loses to a wild snake');
});

test('S13 a head is shielded for 4 s at the start, on joining and on coming back', () => {
  const match = newMatch({ seats: 1, width: 5, height: 10, wildPerMinute: 1 });
  match.hold(119);
  assert.is(shieldFramesLeft(match.state, 0), 1);
  match.step(NONE, NONE);
  assert.equal([shieldFramesLeft(match.state, 0), shieldFramesLeft(match.state, 1)], [0, 120]);

  const dying = matchFrom({ seats: ['0,0R'], border: 'poison' });
  dying.step(press(UP));
  dying.hold(60);
  dying.step(press(UP));
  assert.is(shieldFramesLeft(dying.state, 0), 120);
});

test('S13 a shielded head cannot be eaten until its shield runs out', () => {
  const match = shielded({ seats: ['5,5B', '4,5R'] });
  match.hold(SHIELD_FRAMES, NONE, RIGHT);
  assert.equal([match.snake(0), match.snake(1)], ['5,5B', '4,5R']);
  match.step(NONE, RIGHT);
  assert.equal([match.snake(0), match.snake(1)], ['', '5,5R 4,5R']);
});

test('S13 neither a wild snake, its own colour nor the border kills a shielded head', () => {
  const match = shielded({ seats: ['0,0B'], wild: ['1,0R'], remains: '0,1B 2,0R 1,1R', border: 'poison' });
  match.hold(40, DOWN);
  match.hold(40, LEFT);
  assert.is(match.snake(), '0,0B');
  match.hold(50);
  assert.is(match.snake(), '');
});

test('S13 a bite ends the shield at once, and for good', () => {
  const match = shielded({ seats: ['5,5R', '5,6G'], remains: '6,5B' });
  match.step(press(RIGHT));
  match.step(NONE, press(UP));
  assert.equal([match.snake(), shieldFramesLeft(match.state, 0)], ['6,5R', 0]);
});

test('S14 the board stays under a third full until the flood, where rules 1 is over half full', () => {
  const [before, after] = [rules1, rules2].map((rules) => {
    const match = rules.newMatch({ seats: 6 });
    let fullest = 0;
    while (match.state.frame < 160 * 30) {
      stepBots(match);
      if (match.state.frame % 30 === 0) fullest = Math.max(fullest, match.state.cells.filter(Boolean).length);
    }
    return fullest / match.state.cells.length;
  });
  assert.ok(before > 1 / 2 && after > 1 / 8 && after < 1 / 3, `${before} and ${after}`);
});

for (const [width, height] of [
  [16, 12],
  [32, 24],
  [21, 60],
]) {
  test(`S14 on ${width} × ${height} the flood is announced, closes in, and ends the match on time`, () => {
    const match = newMatch({ width, height, wildPerMinute: 2240, wildDoublingSeconds: 20 });
    const { state, settings } = match;
    let [wet, dry] = [0, 0];
    while (!match.outcome()) {
      const heard = match.cues.length;
      stepBots(match);
      if (state.frame < 600 || match.outcome()) continue;
      for (const { kind, cell } of match.cues.slice(heard)) {
        if (kind !== 'spawn') continue;
        if (ringOf(state, cell) < floodDepth(state, settings)) wet++;
        else dry++;
      }
    }
    const frameOf = (kind) => match.cuesOf(kind).map(({ frame }) => frame);
    assert.equal([frameOf('flood-warning'), frameOf('flood'), state.frame], [[450], [600], 1200]);
    assert.equal(
      frameOf('countdown'),
      seeds(10).map((second) => 900 + 30 * second),
    );
    assert.equal(frameOf('border-warning'), [510], 'none for the mode that would begin as the match ends');
    assert.is(lastFrame(settings), state.frame);
    assert.is(spawnableCount(state), 0);
    assert.ok(wet > 5 * dry, `${wet} heads in the water and ${dry} out of it`);
  });
}

test('S14 a higher or faster-growing rate shortens the match, but never skips the warning', () => {
  const secondsWith = (given) => lastFrame(rules2.game.checkSettings(given)) / 30;
  const cases = [{}, { wildPerMinute: 180 }, { wildPerMinute: 720 }, { wildDoublingSeconds: 9 }];
  assert.equal(cases.map(secondsWith), [180, 225, 135, 41]);
  const match = newMatch({ wildPerMinute: 6000, wildDoublingSeconds: 1 });
  match.hold(lastFrame(match.settings));
  assert.equal([match.cuesOf('flood-warning').length, match.state.ended], [1, 1]);
});

testBothRules('a death names who or what caused it', ({ matchFrom }) => {
  for (const [position, inputs, by, cause] of [
    [{ seats: ['5,5B', '4,5R'] }, [NONE, RIGHT], 1, 'eaten'],
    [{ seats: ['0,0B'], wild: ['1,0R'], remains: '2,0R 1,1R' }, [NONE], undefined, 'eaten'],
    [{ seats: ['0,0B'], remains: '1,0B', border: 'poison' }, [RIGHT], undefined, 'poison'],
    [{ seats: ['0,0B'], remains: '11,0B', border: 'wrap' }, [LEFT], undefined, 'poison'],
    [{ seats: ['0,0B'], border: 'poison' }, [LEFT], undefined, 'border'],
  ]) {
    const match = matchFrom(position);
    match.hold(10, ...inputs);
    const [death] = match.cuesOf('death');
    assert.equal([death.seat, death.by, death.cause], [0, by, cause]);
  }
});

test('easy bites no player, and hard cuts off far more than normal', () => {
  const match = newMatch({ seats: 6 });
  const { game, state, settings } = match;
  const levels = ['easy', 'normal', 'hard', 'easy', 'normal', 'hard'];
  while (state.frame < 3000) {
    match.step(
      ...levels.map((level, seat) => game.bot(state, settings, { seat, level, seed: 1, frame: state.frame })),
    );
  }
  const [easy, normal, hard] = levels.slice(0, 3).map((level) => {
    const cuts = match.cuesOf('cut').filter(({ seat, by }) => levels[by] === level && seat !== undefined);
    const bites = match.cuesOf('bite').filter(({ seat }) => levels[seat] === level);
    return cuts.reduce((sum, { value }) => sum + value, 0) / bites.length;
  });
  // Easy can bite a player that has moved into its way on that very frame.
  assert.ok(easy < 0.05 && normal > easy && hard > 1.5 * normal, `segments a bite: ${[easy, normal, hard]}`);
});

test('normal bolts at full speed from a player that could eat it, and only from such a one', () => {
  const movesBeside = (rival) => {
    const match = matchFrom({ seats: ['5,5R', rival] });
    const { game, state, settings } = match;
    while (state.frame < 7)
      match.step(game.bot(state, settings, { seat: 0, level: 'normal', seed: 1, frame: 1 }));
    return match.snake();
  };
  const gap = (text) => Math.abs(parseInt(text) - 4) + Math.abs(parseInt(text.split(',')[1]) - 5);
  assert.is(gap(movesBeside('4,5G')), 4);
  assert.ok(gap(movesBeside('4,5R')) < 4);
});

test('hard crosses the board for a long snake that it can cut, past the food at its nose', () => {
  const long = seeds(12).map((y) => `9,${y}B`);
  const match = matchFrom({ seats: ['3,1R', long.join(' ')], remains: '2,1B' });
  while (match.state.frame < 20)
    match.step(match.game.bot(match.state, match.settings, { seat: 0, level: 'hard', seed: 1, frame: 1 }));
  assert.equal([match.cues[0].kind, match.cues[1].seat, match.cues[1].value >= 11], ['bite', 1, true]);
});

test.run();
