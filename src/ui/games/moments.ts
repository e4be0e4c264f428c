// What matters in each of the three games. The cues are the same in every version of their rules.
import type { ChaseState } from '../../sim/chroma-chase/state.ts';
import type { ClassicState } from '../../sim/classic-snake/state.ts';
import type { MomentSpotter } from '../moments/moment.ts';
import { count } from '../words.ts';

/** Smaller bites happen every few seconds. */
const LEAST_BITE = 3;
const MILESTONE_POINTS = 100;

/** Grows from `least` toward `most` with the size of a thing, and is halfway there at `typical`. */
const weigh = (size: number, typical: number, least: number, most: number): number =>
  least + ((most - least) * size) / (size + typical);

const chromaSnake: MomentSpotter = ({ kind, seat, by, value = 0 }, { seats }) => {
  const [victim, biter] = [seats[seat!]?.name, seats[by!]?.name];
  if (kind === 'death' && victim) {
    const isEaten = biter && by !== seat;
    return isEaten
      ? { kind: 'feat', text: `${biter} eats ${victim}`, weight: 55 }
      : { kind: 'death', text: `${victim} dies`, weight: 20 };
  }
  if (kind !== 'cut' || value < LEAST_BITE || by === seat) return undefined;
  const text = `${biter ?? 'A wild snake'} bites ${value} off ${victim ?? 'a wild snake'}`;
  return { kind: 'feat', text, weight: weigh(value, 12, 10, !victim ? 50 : biter ? 100 : 60) };
};

const chromaChase: MomentSpotter = ({ kind, seat = 0, value = 0 }, { seats, state }) => {
  if (kind === 'round') return { kind, text: `Round ${value} ends`, weight: 15 };
  if (kind !== 'death') return undefined;
  const points = (state as ChaseState).forfeits[seat];
  const [victim, catcher, stake] = [seats[seat].name, seats[value]?.name, count(points, 'point')];
  return catcher
    ? {
        kind: 'feat',
        text: `${catcher} catches ${victim}, who loses ${stake}`,
        weight: weigh(points, 30, 55, 100),
      }
    : { kind, text: `${victim} hits a wall and loses ${stake}`, weight: weigh(points, 30, 30, 70) };
};

const classicSnake: MomentSpotter = ({ kind, seat = 0, by, value = 0 }, { seats, state }) => {
  const { name } = seats[seat];
  const points = (state as ClassicState).scores[seat];
  if (kind === 'apple' && points % MILESTONE_POINTS === 0) {
    return { kind: 'feat', text: `${name} reaches ${points} points`, weight: weigh(points, 300, 15, 45) };
  }
  if (kind !== 'death') return undefined;
  const rival = by === seat ? undefined : seats[by!]?.name;
  const crash = rival ? `${name} crashes into ${rival}` : `${name} crashes`;
  // Where a snake comes back, `value` is what that costs.
  const text =
    value > 0 ? `${crash} and loses ${value}` : rival ? crash : `${crash} with ${count(points, 'point')}`;
  return { kind, text, weight: weigh(points + value, 150, rival ? 50 : 35, 90) };
};

/** By game id. */
export const SPOTTERS: Record<string, MomentSpotter | undefined> = {
  'chroma-snake': chromaSnake,
  'chroma-chase': chromaChase,
  'classic-snake': classicSnake,
};
