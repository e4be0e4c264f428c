export const NONE = 0;
export const UP = 1;
export const RIGHT = 2;
export const DOWN = 3;
export const LEFT = 4;

export const DIRECTIONS = [UP, RIGHT, DOWN, LEFT] as const;
export const DIRECTION_NAMES = ['none', 'up', 'right', 'down', 'left'] as const;

/** The step that a direction takes, by direction. */
export const DX = [0, 0, 1, 0, -1] as const;
export const DY = [0, -1, 0, 1, 0] as const;

const PRESSED = 8;

/** The input of the one frame on which a key goes down. While it stays down, the input is the direction. */
export function press(direction: number): number {
  return direction | PRESSED;
}

/** The next frame's input, if the player touches nothing. */
export function heldInput(input: number): number {
  return input & ~PRESSED;
}

/** Any input is valid, since a peer can send any: one that names no direction is NONE. */
export function directionOf(input: number): number {
  return (input & 7) <= LEFT ? input & 7 : NONE;
}

export function isPress(input: number): boolean {
  return (input & PRESSED) !== 0 && directionOf(input) !== NONE;
}

export function opposite(direction: number): number {
  return direction === NONE ? NONE : ((direction + 1) & 3) + 1;
}
