import { fixed, noise, type BotTurn } from 'lockstep-arcade';
import { ballSpeed, packInput, type Settings, type State } from './rules.ts';

const { ONE, hypot, atan2 } = fixed;

/** How far its aim strays, in turns; the frames that it looks ahead; and the power that it waits for. */
const SKILLS = {
  easy: { stray: ONE >> 3, foresight: 2, power: 10 },
  normal: { stray: ONE >> 4, foresight: 8, power: 17 },
  hard: { stray: ONE >> 6, foresight: 14, power: 23 },
};

function bot(state: State, _: Settings, { seat, level, seed, frame }: BotTurn): number {
  const { x, y, speedX, speedY } = state;
  const { stray, foresight, power } = SKILLS[level];
  // A whim lasts about a second, though the computer remembers nothing.
  const whim = noise(seed, (frame + 11 * seat) >> 5, seat) >>> 0;
  const outward = atan2(y[seat], x[seat]);
  const [soonX, soonY] = [x[seat] + speedX[seat] * foresight, y[seat] + speedY[seat] * foresight];
  const isSliding = hypot(soonX, soonY) > state.radius - (state.radius >> 2);
  const way = isSliding ? atan2(-soonY, -soonX) : outward + (whim & 1 ? ONE * 5 : ONE * 11) / 16;
  if (state.flapping[seat] && level !== 'easy') return packInput(outward, way, state.power[seat] <= 0);

  const distanceTo = (other: number) => hypot(x[other] - x[seat], y[other] - y[seat]);
  const [target] = [...x.keys()]
    .filter((other) => other !== seat && !state.swimming[other] && !state.shield[other])
    .sort((one, other) => distanceTo(one) - distanceTo(other));
  if (target === undefined) return packInput(undefined, way, true);
  const flight = Math.min(foresight, Math.trunc(distanceTo(target) / ballSpeed(power)));
  const aim = atan2(
    y[target] + speedY[target] * flight - y[seat],
    x[target] + speedX[target] * flight - x[seat],
  );
  // It rests on one whim in four, which gives a person time to think.
  const windsUp = (whim & 6) > 0 && state.power[seat] < power;
  return packInput(aim + ((whim >> 8) % stray) - (stray >> 1), way, windsUp);
}

export const computer = { bot, botVersion: 1 };
