import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chromaChase } from '../../../src/sim/chroma-chase/index.ts';
import {
  corridorCells,
  isCorridor,
  NEUTRAL_WALL,
  RUNNING,
  SEATS,
  tileAt,
  wallColourOf,
  wallPieces,
} from '../../../src/sim/chroma-chase/state.ts';
import { cellCount, neighbour, xOf, yOf } from '../../../src/sim/toolkit/grid.ts';
import { DIRECTIONS, NONE, press } from '../../../src/sim/toolkit/input.ts';

function match(given, seed) {
  const settings = chromaChase.checkSettings({ roundSeconds: 0, rounds: 30, ...given });
  const state = chromaChase.start(settings, seed);
  const cues = [];
  let frame = 0;
  const step = (inputs = [NONE, NONE, NONE]) => {
    frame++;
    chromaChase.step(state, inputs, settings, (cue) => cues.push({ ...cue, frame }));
  };
  const bot = (seat) => chromaChase.bot(state, settings, { seat, level: 'normal', seed, frame });
  return { state, cues, step, bot };
}

test('P6: a piece blinks for a second, is coloured for six, and blinks in the last of them', () => {
  const { state, cues, step } = match({ wallGapSeconds: 60 }, 3);
  while (wallPieces(state).length === 0) step();
  const looks = [];
  for (let piece; ([piece] = wallPieces(state)), piece; step()) {
    looks.push(`${piece.coloured ? 'coloured' : 'neutral'}${piece.blinking ? ', blinking' : ''}`);
  }
  const expected = [
    ...Array(30).fill('neutral, blinking'),
    ...Array(150).fill('coloured'),
    ...Array(30).fill('coloured, blinking'),
  ];
  assert.equal(looks, expected);

  const heard = cues.filter(({ kind }) => kind.startsWith('wall'));
  assert.equal(
    heard.map(
      ({ kind, frame, value }) => `${frame - heard[0].frame} ${kind} ${value ? 'colour' : 'neutral'}`,
    ),
    ['0 wall-warning colour', '30 wall-change colour', '180 wall-warning neutral', '210 wall-change neutral'],
  );
});

test('P6: pieces come about every three seconds, in all three colours, unless they are off', () => {
  const coloursOf = (given) => {
    const { cues, step } = match(given, 0);
    for (let frame = 0; frame < 900 * 30; frame++) step();
    return cues.filter(({ kind, value }) => kind === 'wall-change' && value).map(({ value }) => value);
  };
  const colours = coloursOf({});
  assert.ok(Math.abs(colours.length - 300) < 20, `${colours.length} pieces`);
  for (const colour of [1, 2, 3]) assert.ok(colours.filter((one) => one === colour).length > 70);
  assert.equal(coloursOf({ wallGapSeconds: 0 }), []);
});

test('P6: the change waits for the figure inside, and comes once it has left', () => {
  const { state, step } = match({ wallGapSeconds: 60 }, 3);
  while (!wallPieces(state)[0]?.coloured) step();
  const [{ cells, colour }] = wallPieces(state);
  const seat = colour - 1;
  const outside = state.cells[seat];
  state.cells[seat] = cells.at(-1);
  for (let frame = 0; frame < 400; frame++) step();
  assert.equal(wallPieces(state), [{ cells, colour, coloured: true, blinking: true, framesLeft: 0 }]);
  state.cells[seat] = outside;
  step();
  assert.ok(cells.every((cell) => tileAt(state, cell) === NEUTRAL_WALL));
});

function checkPieces(state) {
  const pieces = wallPieces(state);
  const apart = (a, b) =>
    Math.max(Math.abs(xOf(state, a) - xOf(state, b)), Math.abs(yOf(state, a) - yOf(state, b))) > 1;
  pieces.forEach(({ cells }, index) => {
    const strides = cells.length > 1 ? [cells[1] - cells[0]] : [1, state.width];
    const isOpen = (cell) => isCorridor(tileAt(state, cell));
    assert.ok(cells.length <= 3 && !cells.some(isOpen), 'a short run of wall');
    assert.ok(
      strides.some((stride) => isOpen(cells[0] - stride) && isOpen(cells.at(-1) + stride)),
      'links two corridors',
    );
    for (const other of pieces.slice(index + 1).flatMap((piece) => piece.cells)) {
      assert.ok(
        cells.every((cell) => apart(cell, other)),
        'touches no other piece',
      );
    }
  });
  const coloured = Array.from({ length: cellCount(state) }, (_, cell) => cell).filter((cell) =>
    wallColourOf(tileAt(state, cell)),
  );
  const inPieces = pieces.flatMap((piece) => (piece.coloured ? piece.cells : []));
  assert.equal(
    coloured,
    inPieces.sort((a, b) => a - b),
  );
}

test('P6: no wall changes under a figure, and pieces are short, inner and apart', () => {
  let heldUpFrames = 0;
  const property = (width, height, wallSeconds, seed) => {
    const { state, cues, step, bot } = match({ width, height, wallSeconds, wallGapSeconds: 1 }, seed);
    // Players who dive into any wall of theirs that they pass, and mostly stay there.
    const lurk = (seat, frame) => {
      if (wallColourOf(tileAt(state, state.cells[seat]))) return frame % 200 < 4 ? bot(seat) : NONE;
      const isOwn = (direction) => tileAt(state, neighbour(state, state.cells[seat], direction)) === seat + 1;
      return DIRECTIONS.some(isOwn) ? press(DIRECTIONS.find(isOwn)) : bot(seat);
    };
    for (let frame = 0; frame < 1200; frame++) {
      const corridors = state.phase === RUNNING && frame % 100 === 0 && corridorCells(state);
      step(SEATS.map((seat) => lurk(seat, frame)));
      for (const seat of SEATS) {
        const tile = tileAt(state, state.cells[seat]);
        if (!isCorridor(tile)) assert.is(tile, seat + 1, 'a figure is in a wall that is not its own');
      }
      if (corridors) assert.equal(corridorCells(state), corridors);
      if (cues.splice(0).some(({ kind }) => kind === 'wall-change')) checkPieces(state);
      if (wallPieces(state).some((piece) => piece.framesLeft === 0)) heldUpFrames++;
    }
  };
  const side = fc.oneof(
    { arbitrary: fc.integer({ min: 9, max: 20 }), weight: 3 },
    fc.integer({ min: 9, max: 128 }),
  );
  fc.assert(fc.property(side, side, fc.integer({ min: 2, max: 30 }), fc.nat(), property), {
    seed: 1,
    numRuns: 20,
    examples: [[128, 128, 30, 0]],
  });
  assert.ok(heldUpFrames > 1000, `figures held up a change on only ${heldUpFrames} frames`);
});

test.run();
