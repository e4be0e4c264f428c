import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TestWorld } from '../../support/network.ts';

test('nine programs that share a starved processor, and leave at their first final result, all have the same one', () => {
  for (let seed = 0; seed < 3; seed++) {
    const world = new TestWorld({ seed, conditions: { delayMs: 1 }, device: () => ({ tickMs: 20 }) });
    const all = world.room(Array(9).fill(''), { settings: { lengthFrames: 300 } });
    const longestMs = [300, 800, 2000][seed];
    const results = new Map();
    for (const device of all) {
      const starve = () => {
        const ms = world.generator.between(0, 1) ** 2 * longestMs;
        device.freeze(ms);
        world.timeline.after(ms + world.generator.between(5, 100), starve);
      };
      starve();
      device.session.subscribe(() => {
        const { view, match, frame } = device;
        if (results.has(device) || view.phase !== 'over' || view.room.result !== 'final') return;
        results.set(device, `${frame} ${match.recording.hashAt(frame)}`);
        if (device !== all[0]) world.timeline.after(1000, () => device.act(() => device.session.close()));
      });
    }
    all[0].send({ kind: 'start' });
    world.until('all have a result', () => results.size === all.length, 300_000);
    assert.is(new Set(results.values()).size, 1);
  }
});

test.run();
