import { DOWN, LEFT, NONE, RIGHT, UP } from '../../sim/toolkit/input.ts';
import { notify } from '../notices.ts';
import { directionToward } from './directions.ts';
import type { Steering } from './steering.ts';

/** The cross in the standard gamepad mapping: button, then direction. */
export const CROSS = [
  [12, UP],
  [13, DOWN],
  [14, LEFT],
  [15, RIGHT],
];

/** Half of the stick's travel, which a worn stick's drift does not reach. */
const STICK_DEAD_ZONE = 0.5;

/** By `Gamepad.index`, the player that each pad steers. It lasts for as long as the room's `Steering` does. */
const claimsOf = new WeakMap<Steering, Map<number, number>>();

/** The connected pads that steer a player. With one seat at this device, all do. */
export function padsOf(steering: Steering, player: number): Gamepad[] {
  const isAlone = steering.situation().players.length === 1;
  return connectedPads().filter(({ index }) => isAlone || claimsOf.get(steering)?.get(index) === player);
}

function connectedPads(): Gamepad[] {
  // Some browsers offer gamepads only on HTTPS.
  return (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
}

/** The directions of the stick and of each arm of the cross; NONE at rest. */
function directionsOf({ buttons = [], axes = [] }: Partial<Gamepad>): number[] {
  const cross = CROSS.map(([button, direction]) => (buttons[button]?.pressed ? direction : NONE));
  return [...cross, directionToward(axes[0] ?? 0, axes[1] ?? 0, STICK_DEAD_ZONE)];
}

/** Of the players with no connected pad, the first who has not steered by keys either, or else the first. */
function freePlayer(steering: Steering, claims: Map<number, number>, pads: Gamepad[]): number | undefined {
  const { players } = steering.situation();
  const free = players.filter((player) => !pads.some(({ index }) => claims.get(index) === player));
  const orphaned = free.find((player) => [...claims.values()].includes(player));
  return orphaned ?? free.find((player) => !steering.active.has(player)) ?? free[0];
}

/** Gamepads send no events for their buttons, so they are read on every paint until `signal` aborts. */
export function listenToGamepads(steering: Steering, signal: AbortSignal): void {
  const claims = claimsOf.get(steering) ?? new Map<number, number>();
  claimsOf.set(steering, claims);
  const seen = new Set<number>();
  const claim = (pad: Gamepad, pads: Gamepad[]): void => {
    const isPressed =
      pad.buttons.some((button) => button.pressed) || directionsOf(pad).some((way) => way !== NONE);
    const player = isPressed ? freePlayer(steering, claims, pads) : undefined;
    if (player === undefined) return;
    for (const [index, other] of claims) if (other === player) claims.delete(index);
    claims.set(pad.index, player);
    notify(`That gamepad steers player ${player + 1}.`);
  };
  const poll = (): void => {
    if (signal.aborted) return;
    const pads = connectedPads();
    for (const pad of pads) {
      const { players } = steering.situation();
      if (players.length > 1 && !players.includes(claims.get(pad.index)!)) claim(pad, pads);
      seen.add(pad.index);
    }
    for (const index of seen) {
      directionsOf(pads.find((pad) => pad.index === index) ?? {}).forEach((direction, control) =>
        steering.hold(`pad ${index} ${control}`, claims.get(index) ?? -1, direction),
      );
    }
    requestAnimationFrame(poll);
  };
  poll();
}
