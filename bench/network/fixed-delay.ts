import { FRAME_MS } from '../../src/lockstep/limits.ts';
import { runOnRig } from './rig.ts';
import type { Library, Scenario } from './scenario.ts';
import { score } from './scores.ts';

/** Over a second, which nobody would play with. */
const MAX_DELAY_FRAMES = 32;

/** Plain lockstep done well: unreliable packets that repeat every unacknowledged input, a byte each. */
const runWithDelay = (scenario: Scenario, delayFrames: number) =>
  runOnRig<{ held: number; ack: number }>(scenario, (host) => {
    const { self, ids } = host;
    const [held, acked] = [ids.map(() => delayFrames), ids.map(() => delayFrames)];
    let [frame, due] = [0, 0];
    const advance = () => {
      while (frame < due && held.every((last) => last > frame)) {
        host.runFrame(++frame);
        host.sample((held[self] = frame + delayFrames));
      }
    };
    return {
      tick() {
        // After a wait it makes up one frame, and lets the rest go.
        due = Math.min(due + 1, frame + 2);
        advance();
        for (const to of ids) {
          if (to !== self)
            host.send(to, 'fast', 6 + held[self] - acked[to], { held: held[self], ack: held[to] });
        }
      },
      receive(from, packet) {
        held[from] = Math.max(held[from], packet.held);
        acked[from] = Math.max(acked[from], packet.ack);
        advance();
      },
    };
  });

/** With hindsight: the shortest delay that keeps this very match smooth, or else the one that the links need. */
export const runFixedDelay: Library = (scenario) => {
  const least = Math.ceil((scenario.bad?.conditions ?? scenario.conditions).delayMs / FRAME_MS);
  const isSmooth = (delayFrames: number) => {
    const { speedPercent, hitchPercent, freezeMs } = score(runWithDelay(scenario, delayFrames), scenario);
    return speedPercent >= 99.9 && hitchPercent <= 0.3 && (!scenario.bad || freezeMs <= 2 * FRAME_MS + 1);
  };
  if (!isSmooth(MAX_DELAY_FRAMES)) return runWithDelay(scenario, least + 1);
  let [rough, smooth] = [least - 1, MAX_DELAY_FRAMES];
  while (smooth - rough > 1) {
    const middle = (rough + smooth) >> 1;
    if (isSmooth(middle)) smooth = middle;
    else rough = middle;
  }
  return runWithDelay(scenario, smooth);
};
