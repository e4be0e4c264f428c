import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ignoreCue } from '../../../src/lockstep/simulation.ts';
import { chromaChase } from '../../../src/sim/chroma-chase/index.ts';
import { deaths, NEUTRAL_WALL, setTile } from '../../../src/sim/chroma-chase/state.ts';
import { BLUE } from '../../../src/sim/toolkit/colours.ts';
import { cellAt } from '../../../src/sim/toolkit/grid.ts';
import { DOWN, LEFT, NONE, press, RIGHT, UP } from '../../../src/sim/toolkit/input.ts';
import { makePosition, parsePosition } from '../../scenarios/chroma-chase.ts';

const settings = chromaChase.checkSettings({ wallGapSeconds: 0 });

/** Red in a maze whose `?` cells are `wall`. The others, and a dot that keeps the round going, are shut away. */
function red(at: string, wall = '#') {
  const maze = [
    '##########', //
    '#     ?  #',
    '# #?# ## #',
    '# #?# ## #',
    '#        #',
    '##########',
    '#  .######',
    '##########',
  ].map((row) => row.replaceAll('?', wall));
  const state = parsePosition({ maze, figures: { red: at, green: '1,6', blue: '2,6' } });
  const frame = (input) => chromaChase.step(state, [input, NONE, NONE], settings, ignoreCue);
  const where = () => (deaths(state).length > 0 ? 'dead' : makePosition(state).figures.red);
  /** The four frames of a beat: these inputs, the last of them for as long as needed. */
  const beat = (...inputs) => {
    for (let i = 0; i < 4; i++) frame(inputs[Math.min(i, inputs.length - 1)]);
    return where();
  };
  return {
    frame,
    where,
    beat,
    tap: (...directions) => beat(...directions.map(press), NONE),
    beats: (count, held = NONE) => Array.from({ length: count }, () => beat(held)).join(' '),
    paint: (x, y, tile) => setTile(state, cellAt(state, x, y), tile),
  };
}

test('P3: a figure moves on the beat, not on the press', () => {
  const { frame, where } = red('1,1');
  const seen = [press(RIGHT), 0, 0, 0, 0, 0, 0, 0].map((input) => (frame(input), where()));
  assert.is(seen.join(' '), '1,1 1,1 1,1 2,1 2,1 2,1 2,1 3,1');
});

test('P3: one tap runs until a neutral wall', () => {
  const { tap, beats } = red('2,1');
  assert.is(tap(RIGHT), '3,1');
  assert.is(beats(4), '4,1 5,1 5,1 5,1');
});

test('P3: a turn waits for its opening and is then used up', () => {
  const { tap, beats } = red('2,4');
  tap(RIGHT);
  assert.is(tap(UP), '4,4');
  assert.is(beats(6), '5,4 5,3 5,2 5,1 5,1 5,1');
});

test('P3: a later press replaces a waiting turn', () => {
  for (const replacement of [DOWN, RIGHT]) {
    const { tap, beats } = red('2,4');
    tap(RIGHT);
    tap(UP, replacement);
    assert.is(beats(2), '5,4 6,4');
  }
});

test('P3: reversing is immediate, so a turn pressed in the same beat counts too', () => {
  const { tap, beats } = red('1,4');
  tap(RIGHT);
  beats(1);
  assert.is(tap(LEFT, UP), '2,4');
  assert.is(beats(2), '1,4 1,3');
});

test('P3: two quick taps from rest both count', () => {
  const { tap, beats } = red('4,4');
  assert.is(tap(RIGHT, UP), '5,4');
  assert.is(beats(1), '5,3');
});

test('P3: a key held since the countdown starts the figure', () => {
  assert.is(red('1,1').beats(2, DOWN), '1,2 1,3');
});

test('P3: a key that stays down does not undo a tap the other way', () => {
  const { beat } = red('2,4');
  beat(press(RIGHT), RIGHT);
  assert.is(beat(press(LEFT), RIGHT), '2,4');
});

test('P6: inside its wall a figure moves only while a key is down', () => {
  const { tap, beats } = red('3,1', 'R');
  assert.is(tap(DOWN), '3,2');
  assert.is(beats(2), '3,2 3,2');
  assert.is(tap(DOWN), '3,3');
  assert.is(beats(1), '3,3');
  assert.is(beats(2, UP), '3,2 3,1');
});

test('P6: a figure runs into its wall and stops, and runs on once it is out', () => {
  const { tap, beats } = red('4,1', 'R');
  tap(RIGHT);
  assert.is(beats(2), '6,1 6,1');
  assert.is(tap(RIGHT), '7,1');
  assert.is(beats(1), '8,1');
});

test('P6: a waiting turn takes the own wall as its opening', () => {
  const { tap, beats } = red('1,1', 'R');
  tap(RIGHT);
  assert.is(tap(DOWN), '3,1');
  assert.is(beats(1), '3,2');
});

test('P7: running straight into a wall of another colour kills', () => {
  const { tap, beats } = red('4,1', 'B');
  tap(RIGHT);
  assert.is(beats(1), 'dead');
});

test('P7: a turn at the last cell before the wall saves the figure', () => {
  const { tap } = red('4,1', 'B');
  tap(RIGHT);
  assert.is(tap(DOWN), '5,2');
});

test('P7: a fresh press toward the wall kills a figure at rest', () => {
  assert.is(red('3,1', 'G').tap(DOWN), 'dead');
});

test('P7: a waiting turn passes the wall by, also with its key down', () => {
  const { tap, beat, beats } = red('2,1', 'G');
  tap(RIGHT);
  assert.is(beat(press(DOWN), DOWN), '4,1');
  assert.is(beats(2, DOWN), '5,1 5,2');
});

test('P7: a waiting turn is no try once the figure has come to rest either', () => {
  const { tap, beats, paint } = red('5,2');
  paint(6, 1, BLUE);
  tap(UP);
  assert.is(tap(RIGHT), '5,1');
  assert.is(beats(2), '5,1 5,1');
});

test('P7: a key still held at rest is no try when the wall changes colour, but a new press is', () => {
  const { beat, beats, paint } = red('4,1');
  beat(press(RIGHT), RIGHT);
  beats(1, RIGHT);
  paint(6, 1, BLUE);
  assert.is(beats(2, RIGHT), '5,1 5,1');
  assert.is(beat(NONE, press(RIGHT), RIGHT), 'dead');
});

test('P7: a press toward a wall that is still neutral is no try on the next beat', () => {
  const { frame, beats, paint } = red('5,1');
  frame(press(RIGHT));
  paint(6, 1, BLUE);
  assert.is(beats(1, RIGHT), '5,1');
});

test('P7: a wall that has turned neutral again only blocks', () => {
  const { tap, beats, paint } = red('4,1', 'B');
  tap(RIGHT);
  paint(6, 1, NEUTRAL_WALL);
  assert.is(beats(1), '5,1');
});

test.run();
