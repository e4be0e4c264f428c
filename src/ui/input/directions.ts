import { DOWN, LEFT, NONE, RIGHT, UP } from '../../sim/toolkit/input.ts';

/** The way that a stick or finger points, or NONE if it is within `deadZone` on both axes. */
export function directionToward(x: number, y: number, deadZone: number): number {
  if (Math.max(Math.abs(x), Math.abs(y)) < deadZone) return NONE;
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? RIGHT : LEFT;
  return y > 0 ? DOWN : UP;
}
