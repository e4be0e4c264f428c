/** The quotient rounded toward zero, which is exact for any two int32s. */
export function divide(dividend: number, divisor: number): number {
  // eslint-disable-next-line no-restricted-syntax -- the one division that the games share
  return (dividend / divisor) | 0;
}

/** Frames in a second of game time. */
export const SECOND = 30;
