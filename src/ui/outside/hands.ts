import { DX, DY } from '../../sim/toolkit/input.ts';
import { CROSS } from '../input/gamepads.ts';
import { findKey, type KeySets } from '../input/key-sets.ts';
import type { Controls, Vector } from './arcade-game.ts';

/** By player, each within reach of that player's four keys. */
const ACTION_KEYS = ['Enter', 'Space', 'KeyU', 'KeyR'];
/** A and the right trigger, in the standard gamepad mapping. */
const ACTION_BUTTONS = [0, 7];
/** Of a stick's travel. A worn stick drifts by less. */
const DEAD_ZONE = 0.25;

export const isActionKey = (code: string): boolean => ACTION_KEYS.includes(code);

/** Undefined within the dead zone, and never longer than 1. */
export function stickAt(x: number, y: number): Vector | undefined {
  const length = Math.hypot(x, y);
  return length < DEAD_ZONE ? undefined : { x: x / Math.max(1, length), y: y / Math.max(1, length) };
}

function towards(directions: readonly number[]): Vector | undefined {
  const sum = (steps: readonly number[]): number =>
    [...new Set(directions)].reduce((total, direction) => total + steps[direction], 0);
  return stickAt(sum(DX), sum(DY));
}

/** One of this device's seats, and what steers it. */
export interface Holder {
  localSeat: number;
  /** The number of its key set; undefined for the only seat, which every key steers. */
  player: number | undefined;
  keySets: KeySets;
  pads: readonly Pick<Gamepad, 'axes' | 'buttons'>[];
}

/** The keys, the mouse and the thumbs at this device. The mouse and the thumbs are the first seat's. */
export class Hands {
  pointer: Vector | undefined;
  thumbs: { move?: Vector; aim?: Vector } = {};
  /** Keys by their code, and the mouse's button or a finger as `pointer`. */
  private readonly down = new Set<string>();
  /** By local seat, what has gone down since its last frame. It may be up again. */
  private tapped: Set<string>[] = [];

  press(control: string): void {
    this.down.add(control);
    this.tapped.forEach((taps) => taps.add(control));
  }

  release(control: string): void {
    this.down.delete(control);
  }

  reset(): void {
    this.down.clear();
    this.tapped = [];
    this.thumbs = {};
  }

  /** Once for each seat and frame. */
  read({ localSeat, player, keySets, pads }: Holder): Controls {
    const keys = new Set([...this.down, ...(this.tapped[localSeat] ?? [])]);
    this.tapped[localSeat] = new Set();
    const isFirst = localSeat === 0;
    const isClicked = keys.delete('pointer') && isFirst;
    const isOwn = (owner: number): boolean => owner >= 0 && (player === undefined || owner === player);
    const isDown = (button: number): boolean => pads.some(({ buttons }) => buttons[button]?.pressed);
    const stick = (axis: number): Vector | undefined =>
      pads.map(({ axes }) => stickAt(axes[axis] ?? 0, axes[axis + 1] ?? 0)).find(Boolean);

    const steering = [...keys].flatMap((code) => findKey(keySets, code) ?? []);
    const directions = [
      ...steering.flatMap((key) => (isOwn(key.player) ? key.direction : [])),
      ...CROSS.flatMap(([button, direction]) => (isDown(button) ? direction : [])),
    ];
    const thumbs = isFirst ? this.thumbs : {};
    const aim = stick(2) ?? thumbs.aim;
    // A mouse that lies still must not pull the aim back whenever the stick is let go.
    if (aim && isFirst) this.pointer = undefined;
    const isKeyed = [...keys].some((code) => isOwn(ACTION_KEYS.indexOf(code)) && !findKey(keySets, code));
    return {
      move: towards(directions) ?? stick(0) ?? thumbs.move ?? { x: 0, y: 0 },
      aim,
      pointer: isFirst ? this.pointer : undefined,
      action: isClicked || isKeyed || ACTION_BUTTONS.some(isDown),
      keys,
    };
  }
}
