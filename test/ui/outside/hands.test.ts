import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DEFAULT_KEY_SETS as keySets, remap } from '../../../src/ui/input/key-sets.ts';
import { Hands } from '../../../src/ui/outside/hands.ts';

const alone = { localSeat: 0, player: undefined, keySets, pads: [] };
const [first, second] = [0, 1].map((seat) => ({ ...alone, localSeat: seat, player: seat }));
const pad = (axes, ...pressed) => ({
  axes,
  buttons: Array.from({ length: 16 }, (_, button) => ({ pressed: pressed.includes(button) })),
});

function holding(...controls) {
  const hands = new Hands();
  controls.forEach((control) => hands.press(control));
  return hands;
}

test('two keys make a diagonal that is no faster, and opposite keys cancel', () => {
  const { x, y } = holding('KeyW', 'ArrowUp', 'ArrowRight').read(alone).move;
  assert.equal(
    [x, y].map((part) => part.toFixed(3)),
    ['0.707', '-0.707'],
  );
  assert.equal(holding('KeyA', 'KeyD').read(alone).move, { x: 0, y: 0 });
});

test('a tap between two frames counts for one frame of every seat', () => {
  const hands = new Hands();
  const actions = () => [first, second].map((holder) => hands.read(holder).action);
  actions();
  for (const control of ['pointer', 'Space']) {
    hands.press(control);
    hands.release(control);
  }
  assert.equal(
    [actions(), actions()],
    [
      [true, true],
      [false, false],
    ],
  );
});

test('on a shared keyboard each player has their own keys, and the first has the mouse', () => {
  const hands = holding('KeyD', 'pointer');
  hands.pointer = { x: 1, y: 2 };
  const [one, two] = [first, second].map((holder) => hands.read(holder));
  assert.equal([one.move.x, one.action, one.pointer], [0, true, { x: 1, y: 2 }]);
  assert.equal([two.move.x, two.action, two.pointer, [...two.keys]], [1, false, undefined, ['KeyD']]);
});

test('an action key that was given to steering only steers', () => {
  const { move, action } = holding('KeyR').read({ ...alone, keySets: remap(keySets, 'KeyD', 'KeyR') });
  assert.equal([move.x, action], [1, false]);
});

test('a drifting stick is at rest, and one that aims takes over from the mouse', () => {
  const hands = new Hands();
  hands.pointer = { x: 1, y: 2 };
  const idle = hands.read({ ...alone, pads: [pad([0.1, 0.1, -0.2, 0])] });
  assert.equal([idle.move, idle.aim, idle.pointer], [{ x: 0, y: 0 }, undefined, { x: 1, y: 2 }]);
  const busy = hands.read({ ...alone, pads: [pad([0.5, 0, 0, -0.75], 7)] });
  assert.equal([busy.move, busy.aim, busy.action], [{ x: 0.5, y: 0 }, { x: 0, y: -0.75 }, true]);
  assert.is(hands.read(alone).pointer, undefined);
});

test.run();
