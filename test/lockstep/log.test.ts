import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { MAX_INPUT, MAX_SEATS } from '../../src/lockstep/limits.ts';
import { Log, Recording } from '../../src/lockstep/log.ts';
import { applyFrame, startSimulation } from '../../src/lockstep/simulation.ts';
import { addingGame, computer, frameOf, person, seatEvent, setup } from '../support/adding-game.ts';

function logOf(frames) {
  const log = new Log();
  for (const frame of frames) log.append(frame);
  return log;
}

test('a long log gives back every frame, with any number of seats', () => {
  const frames = Array.from({ length: 3000 }, (_, i) => {
    const inputs = Array.from({ length: 1 + (i % MAX_SEATS) }, (_, seat) => (i + 7 * seat) % (MAX_INPUT + 1));
    return i % 1000 === 0 ? frameOf(inputs, { kind: 'pause' }) : frameOf(inputs);
  });
  const log = logOf(frames);
  assert.is(log.length, 3000);
  frames.forEach((frame, i) => assert.equal(log.frameAt(i + 1), frame));
  assert.equal(
    log.eventfulFrames().map(([frame]) => frame),
    [1, 1001, 2001],
  );
});

test('a log keeps its own copy of the inputs', () => {
  const inputs = [1, 2];
  const log = logOf([frameOf(inputs)]);
  inputs[1] = 9;
  assert.is(log.inputAt(1, 1), 2);
});

test('digests agree up to the first different input or event, and not after it', () => {
  const logs = [
    frameOf([1, 2]),
    frameOf([2, 1]),
    frameOf([1, 2], { kind: 'pause' }),
    frameOf([1, 2], { kind: 'resume' }),
    frameOf([1, 2], seatEvent(0, person)),
    frameOf([1, 2], seatEvent(1, person)),
    frameOf([1, 2], seatEvent(1, { ...person, owner: 'another' })),
    frameOf([1, 2], seatEvent(1, computer)),
    frameOf([1, 2], seatEvent(1, { ...computer, bot: 'hard' })),
  ].map((second) => logOf([frameOf([3, 4]), second, frameOf([0, 0])]));
  const kinds = [0, 1, 2, 3].map((frame) => new Set(logs.map((log) => log.digestAt(frame))).size);
  assert.equal(kinds, [1, 1, logs.length, logs.length]);
});

test("a recording's log leads to the hash that it holds for every frame", () => {
  const recording = new Recording(addingGame, setup);
  for (let i = 0; i < 200; i++) recording.advance(frameOf([i % 3, i % 5]));
  const simulation = startSimulation(addingGame, setup);
  assert.is(recording.hashAt(0), simulation.hash);
  for (let frame = 1; frame <= 200; frame++) {
    applyFrame(simulation, recording.log.frameAt(frame));
    assert.is(recording.hashAt(frame), simulation.hash);
  }
});

test('a refused frame is not recorded', () => {
  const recording = new Recording(addingGame, setup);
  assert.throws(() => recording.advance(frameOf([1])));
  assert.is(recording.log.length, 0);
});

test.run();
