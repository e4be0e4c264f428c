// Penguins on a melting floe throw snowballs, to knock each other into the sea.
// Places, speeds and angles are fixed-point numbers, and the middle of the floe is 0, 0.
import { fixed, readSettings, type CueSink, type Game } from 'lockstep-arcade';

const { ONE, multiply, hypot, sin, cos, atan2 } = fixed;
const SECOND = 30;
const MOST_SEATS = 8;
const BALLS_EACH = 4;
const NOBODY = -1;

export const BODY = 27 * ONE;
const FIRST_RADIUS = 450 * ONE;
const LAST_RADIUS = 210 * ONE;
const WADDLE = (ONE * 5) >> 3;
/** The share of its speed that a penguin keeps from one frame to the next. */
const GLIDE = (ONE * 15) >> 4;
/** Frames of winding up for the hardest throw, and of rest after any. */
export const FULL_POWER = 24;
const RELOAD = 8;
const BALL_FRAMES = 36;
/** Over the water there is no grip, but for this long the recoil of a throw can still save you. */
export const FLAP_FRAMES = 14;
const SWIM_FRAMES = 45;
const SHIELD_FRAMES = 45;

export const MOST_FROST = 8;

/** One of 256 angles, and a ninth bit for whether there is one. So the input 0 does nothing, as it should. */
const packAngle = (angle?: number) => (angle === undefined ? 0 : 256 | (((angle + 128) >> 8) & 255));
const unpackAngle = (bits: number) => (bits & 256 ? (bits & 255) << 8 : undefined);

export function packInput(aim: number | undefined, way: number | undefined, windsUp: boolean): number {
  return packAngle(aim) | (packAngle(way) << 9) | (Number(windsUp) << 18);
}

export function unpackInput(input: number) {
  return { aim: unpackAngle(input), way: unpackAngle(input >> 9), windsUp: input >> 18 === 1 };
}

const settingSpecs = {
  seats: { kind: 'integer', label: 'Seats', default: 4, min: 2, max: MOST_SEATS },
  seconds: { kind: 'integer', label: 'Time', unit: 'seconds', default: 120, min: 10, max: 600 },
} as const;

export interface Settings {
  seats: number;
  seconds: number;
}

function start({ seats, seconds }: Settings, seed: number) {
  const bySeat = () => new Int32Array(seats);
  const byBall = () => new Int32Array(seats * BALLS_EACH);
  const state = {
    framesLeft: seconds * SECOND,
    radius: FIRST_RADIUS,
    x: bySeat(),
    y: bySeat(),
    speedX: bySeat(),
    speedY: bySeat(),
    aim: bySeat(),
    /** Frames of winding up; below zero, of reloading. */
    power: bySeat(),
    /** Grows with every hit taken, and makes the next one throw you further. */
    frost: bySeat(),
    lastHitBy: bySeat().fill(NOBODY),
    flapping: bySeat(),
    swimming: bySeat(),
    shield: bySeat(),
    points: bySeat(),
    ballX: byBall(),
    ballY: byBall(),
    ballAngle: byBall(),
    ballPower: byBall(),
    ballFrames: byBall(),
  };
  for (let seat = 0; seat < seats; seat++) climbOut(state, seat, seed + Math.trunc((ONE * seat) / seats));
  return state;
}

export type State = ReturnType<typeof start>;

export const ballSize = (power: number) => 8 * ONE + power * (ONE >> 1);
export const ballSpeed = (power: number) => 17 * ONE + power * (ONE >> 1);
export const throwerOf = (ball: number) => Math.trunc(ball / BALLS_EACH);

/** A cue has one number for its place: whole units, in two halves of 16 bits. */
const cellAt = (x: number, y: number) => (x & ~0xffff) | (y >>> 16);
export const placeOfCell = (cell: number) => ({ x: cell >> 16, y: (cell << 16) >> 16 });

type Bodies = Record<'x' | 'y' | 'speedX' | 'speedY' | 'aim', Int32Array> & { radius: number };

function climbOut(state: Bodies, seat: number, angle: number): void {
  state.x[seat] = multiply(cos(angle), state.radius >> 1);
  state.y[seat] = multiply(sin(angle), state.radius >> 1);
  state.speedX[seat] = state.speedY[seat] = 0;
  state.aim[seat] = (angle + (ONE >> 1)) & (ONE - 1);
}

function push(state: State, seat: number, angle: number, speed: number): void {
  state.speedX[seat] += multiply(cos(angle), speed);
  state.speedY[seat] += multiply(sin(angle), speed);
}

function throwBall(state: State, seat: number, cue: CueSink): void {
  const own = state.ballFrames.subarray(seat * BALLS_EACH, (seat + 1) * BALLS_EACH);
  const ball = seat * BALLS_EACH + own.indexOf(Math.min(...own));
  const [aim, power] = [state.aim[seat], state.power[seat]];
  state.ballX[ball] = state.x[seat] + multiply(cos(aim), BODY >> 1);
  state.ballY[ball] = state.y[seat] + multiply(sin(aim), BODY >> 1);
  state.ballAngle[ball] = aim;
  state.ballPower[ball] = power;
  state.ballFrames[ball] = BALL_FRAMES;
  state.power[seat] = -RELOAD;
  state.shield[seat] = 0;
  push(state, seat, aim, -(2 * ONE + power * (ONE >> 2)));
  cue({ kind: 'dot', seat });
}

function act(state: State, seat: number, input: number, cue: CueSink): void {
  const { aim, way, windsUp } = unpackInput(input);
  state.aim[seat] = aim ?? state.aim[seat];
  // Winding up slows you, so the hardest throw makes you the easiest target.
  if (way !== undefined && !state.flapping[seat])
    push(state, seat, way, windsUp ? (WADDLE * 5) >> 3 : WADDLE);
  if (windsUp || state.power[seat] < 0) state.power[seat] = Math.min(state.power[seat] + 1, FULL_POWER);
  else if (state.power[seat] > 0) throwBall(state, seat, cue);
  state.x[seat] += state.speedX[seat] = multiply(state.speedX[seat], GLIDE);
  state.y[seat] += state.speedY[seat] = multiply(state.speedY[seat], GLIDE);
  if (state.shield[seat] > 0) state.shield[seat]--;
}

/** Two penguins that touch trade the speed with which they meet, and a little more. */
function bump(state: State, one: number, other: number): void {
  const [dx, dy] = [state.x[other] - state.x[one], state.y[other] - state.y[one]];
  if (state.shield[one] || state.shield[other] || hypot(dx, dy) > 2 * BODY) return;
  const angle = atan2(dy, dx);
  const along = (seat: number) =>
    multiply(state.speedX[seat], cos(angle)) + multiply(state.speedY[seat], sin(angle));
  const closing = along(one) - along(other);
  if (closing < 0) return;
  push(state, one, angle, -closing - ONE);
  push(state, other, angle, closing + ONE);
  state.lastHitBy[one] = other;
  state.lastHitBy[other] = one;
}

function fly(state: State, ball: number, standing: number[], cue: CueSink): void {
  const [angle, power, by] = [state.ballAngle[ball], state.ballPower[ball], throwerOf(ball)];
  const x = (state.ballX[ball] += multiply(cos(angle), ballSpeed(power)));
  const y = (state.ballY[ball] += multiply(sin(angle), ballSpeed(power)));
  state.ballFrames[ball]--;
  const seat = standing.find(
    (seat) => seat !== by && hypot(state.x[seat] - x, state.y[seat] - y) < BODY + ballSize(power),
  );
  if (seat === undefined) return;
  state.ballFrames[ball] = 0;
  if (state.shield[seat]) return;
  const blow = 3 * ONE + power * (ONE >> 2);
  push(state, seat, angle, blow + (blow >> 4) * 3 * state.frost[seat]);
  state.frost[seat] = Math.min(state.frost[seat] + 1, MOST_FROST);
  state.lastHitBy[seat] = by;
  cue({ kind: 'cut', seat, by, cell: cellAt(x, y), value: power });
}

function checkFooting(state: State, seat: number, cue: CueSink): void {
  const isOnIce = hypot(state.x[seat], state.y[seat]) < state.radius + (BODY >> 1);
  state.flapping[seat] = isOnIce ? 0 : state.flapping[seat] + 1;
  if (state.flapping[seat] < FLAP_FRAMES) return;
  const [by, cell] = [state.lastHitBy[seat], cellAt(state.x[seat], state.y[seat])];
  cue({ kind: 'death', seat, cell, by: by === NOBODY ? undefined : by });
  if (by !== NOBODY) {
    state.points[by]++;
    cue({ kind: 'eat', seat: by });
  }
  state.swimming[seat] = SWIM_FRAMES;
  state.lastHitBy[seat] = NOBODY;
  state.flapping[seat] = state.frost[seat] = state.power[seat] = 0;
}

function swim(state: State, seat: number, cue: CueSink): void {
  if (--state.swimming[seat] > 0) return;
  climbOut(state, seat, atan2(state.y[seat], state.x[seat]));
  state.shield[seat] = SHIELD_FRAMES;
  cue({ kind: 'spawn', seat });
}

const leaders = ({ points }: State) =>
  [...points.keys()].filter((seat) => points[seat] === Math.max(...points));

export const rules: Omit<Game<State, Settings>, 'bot' | 'botVersion'> = {
  id: 'floe',
  rules: 1,
  joinsLate: false,
  inputBits: 19,
  settingSpecs,
  checkSettings: (given) => readSettings(settingSpecs, given),
  seatLimit: () => MOST_SEATS,
  start,

  step(state, inputs, { seconds }, cue) {
    const seats = [...state.x.keys()];
    const standing = seats.filter((seat) => !state.swimming[seat]);
    for (const seat of seats) if (state.swimming[seat]) swim(state, seat, cue);
    for (const seat of standing) act(state, seat, inputs[seat], cue);
    for (const one of standing) for (const other of standing) if (one < other) bump(state, one, other);
    state.ballFrames.forEach((frames, ball) => frames > 0 && fly(state, ball, standing, cue));
    state.radius -= Math.trunc((FIRST_RADIUS - LAST_RADIUS) / (seconds * SECOND));
    for (const seat of standing) checkFooting(state, seat, cue);
    if (--state.framesLeft === 10 * SECOND) cue({ kind: 'warning' });
  },

  scores: (state) => [...state.points],

  // A tie plays on while the floe melts, until one leads or no ice is left.
  outcome(state) {
    const isOver = state.framesLeft <= 0 && (leaders(state).length === 1 || state.radius < 2 * BODY);
    return isOver ? { winners: leaders(state) } : undefined;
  },
};
