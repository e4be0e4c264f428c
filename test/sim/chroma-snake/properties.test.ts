import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { move } from '../../../src/sim/chroma-snake/moves.ts';
import {
  BORDER_NAMES,
  bodyCells,
  colourAt,
  hasRemains,
  NO_SEGMENT,
  topSegment,
} from '../../../src/sim/chroma-snake/state.ts';
import { wrappedNeighbour } from '../../../src/sim/toolkit/grid.ts';
import { DIRECTIONS, DOWN, DX, DY, press } from '../../../src/sim/toolkit/input.ts';
import { noise } from '../../../src/sim/toolkit/random.ts';
import { livingSnakes, remainsText, spawnableCount } from '../../support/chroma-snake.ts';
import { seeds, testBothRules } from './match.ts';

const smallFastMatch = fc.record({
  width: fc.integer({ min: 5, max: 12 }),
  height: fc.integer({ min: 5, max: 12 }),
  glide: fc.boolean(),
  moveFrames: fc.integer({ min: 1, max: 3 }),
  wildMoveFrames: fc.integer({ min: 1, max: 6 }),
  wildPerMinute: fc.constant(1000),
  wildDoublingSeconds: fc.constant(3),
  borderSeconds: fc.constant(4),
  respawnSeconds: fc.integer({ min: 0, max: 1 }),
});

const randomInputs = (seed, { frame, seats }) => seeds(seats).map((seat) => noise(seed, frame, seat) % 16);

function listFrom(first, links) {
  const list = [];
  for (let segment = first; segment !== NO_SEGMENT; segment = links[segment]) list.push(segment);
  return list;
}

function assertSound(state) {
  const onSnakes = [];
  state.snakeLength.forEach((length, snake) => {
    const segments = listFrom(state.snakeHead[snake], state.segmentBehind);
    assert.is(segments.length, length);
    assert.ok(segments.every((segment) => state.segmentSnake[segment] === snake));
    const cells = bodyCells(state, snake);
    const touches = (cell, i) => DIRECTIONS.some((way) => wrappedNeighbour(state, cell, way) === cells[i]);
    assert.ok(cells.slice(1).every(touches), 'the body is connected');
    onSnakes.push(...segments);
  });
  const inCells = seeds(state.cells.length).flatMap((cell) => {
    const segments = listFrom(topSegment(state, cell), state.segmentBelow);
    assert.ok(segments.every((segment) => state.segmentCell[segment] === cell));
    assert.is(colourAt(state, cell) > 0, segments.length > 0 || hasRemains(state, cell));
    return segments;
  });
  assert.is(inCells.sort().join(), onSnakes.sort().join());
  const spare = listFrom(state.spareSegment, state.segmentBehind);
  assert.is(new Set([...onSnakes, ...spare]).size, state.segmentCell.length - 1, 'no segment is lost');
}

testBothRules(
  'in random play bodies stay connected, just the occupied cells have a colour, and the end comes on time',
  ({ newMatch }) => {
    const property = fc.property(smallFastMatch, fc.integer(), (settings, seed) => {
      const { state, step, outcome } = newMatch(settings, seed);
      while (!outcome()) {
        step(...randomInputs(seed, state));
        assertSound(state);
        assert.is(outcome() !== undefined, spawnableCount(state) === 0);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 10 });
  },
);

/** S3 to S10 once more, the slow and obvious way: every segment has a colour of its own. */
function modelMove({ width, height, border, snakes, remains }, mover, direction) {
  const body = snakes[mover];
  if (body.length === 0) return;
  const [x, y] = [(body[0].cell % width) + DX[direction], Math.floor(body[0].cell / width) + DY[direction]];
  const cell = ((y + height) % height) * width + ((x + width) % width);
  const crosses = x < 0 || y < 0 || x === width || y === height;
  if (body[1]?.cell === cell || (crosses && border === 'stop')) return;
  const own = body[0].colour;
  const met = remains.get(cell) ?? snakes.flat().find((segment) => segment.cell === cell)?.colour;
  if ((crosses && border === 'poison') || met === own) {
    body.pop();
  } else if (['RB', 'BG', 'GR'].includes(own + met)) {
    for (const snake of snakes) {
      const bitten = snake.findIndex((segment) => segment.cell === cell);
      if (bitten >= 0) for (const lost of snake.splice(bitten)) remains.set(lost.cell, lost.colour);
    }
    remains.delete(cell);
    body.unshift({ cell, colour: own });
  } else {
    body.unshift({ cell, colour: met ?? own });
    body.pop();
  }
}

function modelOf(state, numbers) {
  const letter = (cell) => ' RGB'[colourAt(state, cell)];
  const remains = seeds(state.cells.length).filter((cell) => hasRemains(state, cell));
  return {
    width: state.width,
    height: state.height,
    border: BORDER_NAMES[state.border],
    snakes: numbers.map((snake) => bodyCells(state, snake).map((cell) => ({ cell, colour: letter(cell) }))),
    remains: new Map(remains.map((cell) => [cell, letter(cell)])),
  };
}

const describe = ({ snakes, remains }) => JSON.stringify([snakes, [...remains].sort(([a], [b]) => a - b)]);

testBothRules(
  'on crowded boards every press does what a plain model of the rules does, so a cell has one colour',
  ({ newMatch }) => {
    const seen = new Set();
    const property = fc.property(smallFastMatch, fc.integer(), fc.nat(2), (given, seed, border) => {
      const { state, settings, step, outcome } = newMatch(given, seed);
      while (!outcome()) step(...randomInputs(seed, state));
      state.border = border;
      state.seatShieldFrames?.fill(0);
      const numbers = livingSnakes(state);
      const model = modelOf(state, numbers);
      for (let i = 0; i < 300; i++) {
        const [mover, direction] = [noise(seed, i, 0) % numbers.length, DIRECTIONS[noise(seed, i, 1) % 4]];
        const kinds = [];
        move(
          { state, settings, cue: ({ kind }) => kind === 'points' || kinds.push(kind) },
          numbers[mover],
          direction,
        );
        modelMove(model, mover, direction);
        assert.is(describe(modelOf(state, numbers)), describe(model));
        seen.add(kinds.join());
      }
    });
    fc.assert(property, { seed: 2, numRuns: 20 });
    for (const kinds of ['bite', 'bite,cut', 'bite,cut,cut', 'poison', 'recolour'])
      assert.ok(seen.has(kinds), kinds);
  },
);

testBothRules(
  'S8 one bite cuts hundreds of snakes, with far more segments than the board has cells',
  ({ matchFrom }) => {
    const match = matchFrom({
      width: 5,
      height: 5,
      seats: ['2,1R'],
      wild: Array(500).fill('3,2B 2,2B 1,2B'),
    });
    match.step(press(DOWN));
    assertSound(match.state);
    assert.is(match.cuesOf('cut').length, 500);
    assert.equal([match.snake(0), match.snake(515), remainsText(match.state)], ['2,2R 2,1R', '3,2B', '1,2B']);
  },
);

testBothRules(
  'S8 a snake that lies in a cell twice is cut at its foremost segment there',
  ({ matchFrom }) => {
    const match = matchFrom({ seats: ['1,0R', '0,1B 1,1B 1,2G 2,2G 2,1R 1,1B 0,1B'] });
    match.step(press(DOWN));
    assert.equal([match.snake(1), remainsText(match.state)], ['0,1B', '0,1B 2,1R 1,2G 2,2G']);
  },
);

test.run();
