import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { levelFigures, playBotMatch, startBotMatch } from '../../../bench/bot-matches.ts';
import { applyFrame, composeFrame, hasEnded } from '../../../src/lockstep/simulation.ts';
import { classicSnake } from '../../../src/sim/classic-snake/index.ts';

test('hard fills boards with odd and even sides', () => {
  for (const width of [5, 6, 7, 9]) {
    for (const height of [5, 6, 7, 8]) {
      for (let seed = 0; seed < 5; seed++) {
        const { outcome } = playBotMatch(classicSnake, ['hard'], seed, { width, height, moveFrames: 1 });
        assert.equal(outcome, { winners: [0] }, `${width} × ${height}, seed ${seed}`);
      }
    }
  }
});

test('easy and normal eat for a while on their own, then crash', () => {
  for (const level of ['easy', 'normal']) {
    for (let seed = 0; seed < 3; seed++) {
      const { outcome, state } = playBotMatch(classicSnake, [level], seed, { moveFrames: 1 });
      assert.equal(outcome, { winners: [] });
      assert.ok(state.scores[0] >= 50);
    }
  }
});

test('each level mostly beats the one below', () => {
  for (const { key, value } of levelFigures(classicSnake, { matches: 10 })) {
    assert.ok(value >= 70, key);
  }
});

test('hard carries on with a snake that someone else has grown', () => {
  const simulation = startBotMatch(classicSnake, ['normal'], 1, { moveFrames: 1 });
  const playUntil = (score) => {
    while (!hasEnded(simulation) && simulation.state.scores[0] < score) {
      applyFrame(simulation, composeFrame(simulation, []));
    }
  };
  playUntil(300);
  simulation.seats = [{ name: '', owner: '', bot: 'hard' }];
  playUntil(600);
  assert.is(simulation.state.scores[0], 600);
});

test.run();
