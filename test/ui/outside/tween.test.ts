import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { applyFrame, composeFrame, startSimulation } from '../../../src/lockstep/simulation.ts';
import { Tween } from '../../../src/ui/outside/tween.ts';

const walk = {
  id: 'walk',
  start: () => ({ x: 0 }),
  step: (state, [input]) => void (state.x += input),
  outcome: () => undefined,
};

function rig(more = {}) {
  const match = startSimulation(walk, { settings: { seats: 1 }, seed: 1, seats: [{ name: '', owner: 'a' }] });
  const tween = new Tween();
  const source = { simulation: () => match, ...more };
  return {
    match,
    step: (input) => applyFrame(match, composeFrame(match, [input])),
    /** Where a painter that blends would draw. */
    paint(fraction) {
      tween.advance({ ...source, frameFraction: () => fraction });
      return tween.previous.x + (tween.state.x - tween.previous.x) * tween.fraction;
    },
  };
}

test('a replay moves evenly between its frames, and lies on its frame when it stands or has jumped', () => {
  let isStill = false;
  const { step, paint } = rig({ isStill: () => isStill });
  paint(0);
  assert.equal(
    [1, 2].flatMap(() => (step(10), [paint(0), paint(0.5)])),
    [0, 5, 10, 15],
  );
  isStill = true;
  assert.is(paint(0.5), 20);
  isStill = false;
  for (let frame = 0; frame < 100; frame++) step(1);
  assert.is(paint(0), 120);
});

test('a live picture runs ahead, leaves the confirmed state alone, and never steps back as the delay shrinks', () => {
  let inputs = [[10], [10]];
  const { match, step, paint } = rig({ unconfirmed: () => ({ ...match, inputs }) });
  assert.equal([paint(0), match.state.x], [20, 0]);
  step(10);
  assert.equal([paint(0), paint(0.5)], [20, 25]);
  step(10);
  inputs = [[10]];
  assert.equal([paint(0), paint(0.7)], [25, 27]);
});

test.run();
