import { divide as quotient } from './integers.ts';

const ONE = 0x10000;

/** CORDIC works with 14 more bits: a turn, and a length of one, are 2³⁰. */
const EXTRA_BITS = 14;
const QUARTER_TURN = 1 << 28;
/** atan(2⁻ⁱ), for each step i. */
const STEP_ANGLES = [
  134217728, 79233351, 41864727, 21251189, 10666833, 5338616, 2669960, 1335061, 667541, 333772, 166886, 83443,
  41722, 20861, 10430, 5215, 2608, 1304, 652, 326, 163, 81, 41, 20,
];
/** The steps lengthen a vector. One of this length comes out at one. */
const START_LENGTH = 652032874;

const rounded = (wide: number): number => (wide + (1 << (EXTRA_BITS - 1))) >> EXTRA_BITS;

/** Rounded toward zero, so that a game plays the same in mirror image. */
function multiply(a: number, b: number): number {
  // In two halves, since the whole product can have more bits than a double holds.
  return (quotient(a, ONE) * b + quotient((a % ONE) * b, ONE)) | 0;
}

/** Rounded toward zero. Dividing by zero gives zero. */
function divide(a: number, b: number): number {
  return quotient(a * ONE, b);
}

/** The largest int32 whose square is at most `square`. */
function wholeRoot(square: number): number {
  let root = 0;
  for (let bit = 1 << 30; bit > 0; bit >>= 1) if ((root + bit) * (root + bit) <= square) root += bit;
  return root;
}

/** Rounded down. A negative number gives zero. */
function sqrt(a: number): number {
  return wholeRoot(a * ONE);
}

/** The length of a vector, also where its square is out of range. */
function hypot(x: number, y: number): number {
  return wholeRoot(x * x + y * y);
}

function sin(angle: number): number {
  // Into the half circle from -¼ to ¼ turn, over which the steps converge.
  const signed = (angle << 16) >> 2;
  let left = Math.abs(signed) > QUARTER_TURN ? 2 * QUARTER_TURN - Math.abs(signed) : Math.abs(signed);
  let [x, y] = [START_LENGTH, 0];
  for (let step = 0; step < STEP_ANGLES.length; step++) {
    const way = left < 0 ? -1 : 1;
    [x, y] = [x - way * (y >> step), y + way * (x >> step)];
    left -= way * STEP_ANGLES[step];
  }
  return (Math.sign(signed) * rounded(y)) | 0;
}

function cos(angle: number): number {
  return sin(angle + (ONE >> 2));
}

/** The angle of a vector, from -½ to ½ turn. That of the zero vector is zero. */
function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  // Scaled to 29 bits, which keeps a short vector's precision and leaves a long one room to grow.
  const spare = Math.clz32(Math.abs(x) | Math.abs(y)) - 3;
  const scaled = (part: number): number => (spare < 0 ? Math.abs(part) >>> -spare : Math.abs(part) << spare);
  let [along, across] = [scaled(x), scaled(y)];
  let angle = 0;
  for (let step = 0; step < STEP_ANGLES.length; step++) {
    const way = across < 0 ? -1 : 1;
    [along, across] = [along + way * (across >> step), across - way * (along >> step)];
    angle += way * STEP_ANGLES[step];
  }
  const upper = rounded(x < 0 ? 2 * QUARTER_TURN - angle : angle);
  return (y < 0 ? -upper : upper) | 0;
}

/**
 * Fixed-point numbers for games without a grid: int32s with 16 bits of fraction, so from -32768 to just under 32768.
 * Angles are in turns, so ONE is a full circle. Every step is exact, and gives the same on every JavaScript engine.
 */
export const fixed = { ONE, multiply, divide, sqrt, hypot, sin, cos, atan2 } as const;
