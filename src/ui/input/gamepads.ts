import { DOWN, LEFT, NONE, RIGHT, UP } from '../../sim/toolkit/input.ts';
import { directionToward } from './directions.ts';
import type { Steering } from './steering.ts';

/** The cross in the standard gamepad mapping: button, then direction. */
const CROSS = [
  [12, UP],
  [13, DOWN],
  [14, LEFT],
  [15, RIGHT],
];

/** Half of the stick's travel, which a worn stick's drift does not reach. */
const STICK_DEAD_ZONE = 0.5;

/** Gamepads send no events for their buttons, so they are read on every paint until `signal` aborts. */
export function listenToGamepads(steering: Steering, signal: AbortSignal): void {
  let known = 0;
  const poll = (): void => {
    if (signal.aborted) return;
    // Some browsers offer gamepads only on HTTPS.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    known = Math.max(known, pads.length);
    for (let player = 0; player < known; player++) {
      const { buttons = [], axes = [] }: Partial<Gamepad> = pads[player] ?? {};
      for (const [button, direction] of CROSS) {
        steering.hold(`pad ${player} ${button}`, player, buttons[button]?.pressed ? direction : NONE);
      }
      steering.hold(`stick ${player}`, player, directionToward(axes[0] ?? 0, axes[1] ?? 0, STICK_DEAD_ZONE));
    }
    requestAnimationFrame(poll);
  };
  poll();
}
