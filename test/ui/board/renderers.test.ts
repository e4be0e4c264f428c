import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chromaChase } from '../../../src/sim/chroma-chase/index.ts';
import { RESULT, type ChaseState } from '../../../src/sim/chroma-chase/state.ts';
import { chromaSnake } from '../../../src/sim/chroma-snake/index.ts';
import { colourAt, headCell, type ChromaSnakeState } from '../../../src/sim/chroma-snake/state.ts';
import { games } from '../../../src/sim/games.ts';
import { NONE } from '../../../src/sim/toolkit/input.ts';
import { rendererOf } from '../../support/renderers.ts';
import { COLOUR_MARKS, SEAT_MARKS } from '../../../src/ui/board/palette.ts';
import { delayedPlay } from '../../support/delayed-play.ts';

test('every game has a renderer, whose demo has settings that the game accepts', () => {
  for (const game of games) assert.not.throws(() => game.checkSettings(rendererOf(game.id).demoSettings));
});

test('no two colours on one board share a shape', () => {
  for (const marks of [COLOUR_MARKS, SEAT_MARKS]) {
    assert.is(new Set(marks.map(({ shape }) => shape)).size, marks.length);
  }
});

test("Chroma Snake's legend follows the colour of the head", () => {
  const legends = [];
  for (let seed = 1; seed <= 20; seed++) {
    const { simulation } = delayedPlay(chromaSnake, {}, seed);
    const state = simulation.state as ChromaSnakeState;
    const legend = rendererOf(chromaSnake.id).legend(simulation, 0);
    legends[colourAt(state, headCell(state, 0)) - 1] = legend.map(
      ({ label, mark }) => `${label} ${mark.name}`,
    );
  }
  assert.equal(legends, [
    ['You eat blue square', 'Eats you green circle', 'Poisons you red triangle'],
    ['You eat red triangle', 'Eats you blue square', 'Poisons you green circle'],
    ['You eat green circle', 'Eats you red triangle', 'Poisons you blue square'],
  ]);
});

test("an onlooker's legend says what each colour eats", () => {
  const legend = rendererOf(chromaSnake.id).legend(delayedPlay(chromaSnake, {}).simulation, undefined);
  assert.equal(
    legend.map(({ label, mark }) => `${mark.name}: ${label}`),
    ['red triangle: Eats blue', 'green circle: Eats red', 'blue square: Eats green'],
  );
});

test('a change of border is announced in the same words for the three seconds before it', () => {
  const { simulation, tick } = delayedPlay(chromaSnake, { borderSeconds: 5 });
  const warnings = [];
  for (let frame = 0; frame < 150; frame++, tick(NONE, 0)) {
    warnings.push(rendererOf(chromaSnake.id).status(simulation).warning);
  }
  const { text, warning } = rendererOf(chromaSnake.id).status(simulation);
  const mode = /^Border (\w+)/.exec(text)![1];
  assert.equal(warnings, [...Array(60).fill(undefined), ...Array(90).fill(`Border turns ${mode}`)]);
  assert.is(warning, undefined);
});

test("Chase's status has the round, and the time if there is a limit", () => {
  const status = (given: Record<string, number>) =>
    rendererOf(chromaChase.id).status(delayedPlay(chromaChase, given).simulation).text;
  assert.is(status({ roundSeconds: 65 }), 'Round 1 of 5 · 1:05');
  assert.is(status({ roundSeconds: 0, rounds: 2 }), 'Round 1 of 2');
});

test('the end of a round is announced with where the points went', () => {
  const { simulation } = delayedPlay(chromaChase, {});
  const state = simulation.state as ChaseState;
  state.phase = RESULT;
  state.killers[0] = 1;
  state.forfeits[0] = 12;
  assert.is(rendererOf(chromaChase.id).status(simulation).warning, 'bot ate own. 12 points to bot.');
});

test.run();
