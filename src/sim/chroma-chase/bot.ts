import type { BotLevel, BotTurn } from '../../lockstep/game.ts';
import { hunterOf, preyOf } from '../toolkit/colours.ts';
import { cellCount, neighbour } from '../toolkit/grid.ts';
import { DIRECTIONS, NONE, opposite, press } from '../toolkit/input.ts';
import { noise } from '../toolkit/random.ts';
import { sideOffsets, stepsFrom } from './paths.ts';
import type { ChaseSettings } from './settings.ts';
import {
  colourOfSeat,
  DOT,
  isInWall,
  isOpenTo,
  RUNNING,
  seatOfColour,
  tileAt,
  type ChaseState,
} from './state.ts';

interface Skill {
  /** How many steps of a route it weighs. There are three ways on at most, which bounds the search. */
  foresight: number;
  /** Within how many steps it goes after its prey. */
  huntRange: number;
  /** Within how many steps it backs away from its hunter. */
  fearRange: number;
  /** The share of the time in which it overlooks its hunter. */
  lapsePercent: number;
  /** The share of the time in which it strolls along and wants nothing. */
  strollPercent: number;
}

export const SKILLS: Record<BotLevel, Skill> = {
  easy: { foresight: 1, huntRange: 3, fearRange: 4, lapsePercent: 35, strollPercent: 45 },
  normal: { foresight: 3, huntRange: 6, fearRange: 4, lapsePercent: 12, strollPercent: 12 },
  hard: { foresight: 12, huntRange: 5, fearRange: 1, lapsePercent: 0, strollPercent: 1 },
};

/** A lapse or a stroll lasts 32 frames, about a second, so that it looks like a mood and not like a twitch. */
const MOOD_FRAMES_LOG2 = 5;

// What a move is worth. Each weight outbids those before it.
const WHIM = 4;
const STEP_TOWARD_DOTS = 8;
const DOT_WORTH = 1024;
const STEP_TOWARD_PREY = 2048;
const STEP_FROM_HUNTER = 16384;

// Salts that keep a bot's dice apart; 0 to 4 are the whims for each direction.
const LAPSE_DIE = 5;
const STROLL_DIE = 6;

/** What a bot knows on one beat: for each cell, the steps to it. */
interface View {
  state: ChaseState;
  seat: number;
  offsets: number[];
  hunterSteps: Int16Array;
  preySteps: Int16Array;
}

/** Presses, on the frame of each beat, toward the best of the cells that it can enter alive. */
export function chooseInput(state: ChaseState, settings: ChaseSettings, turn: BotTurn): number {
  if (state.phase !== RUNNING || state.framesSinceBeat + 1 < settings.beatFrames) return NONE;
  const { seat, seed, frame } = turn;
  const skill = SKILLS[turn.level];
  const isInMood = (die: number, percent: number): boolean =>
    noise(seed, frame >> MOOD_FRAMES_LOG2, seat, die) % 100 < percent;
  const view = lookAround(state, seat, skill, isInMood(LAPSE_DIE, skill.lapsePercent));
  const appeal = isInMood(STROLL_DIE, skill.strollPercent) ? strollAppeal(view) : goalAppeal(view, skill);

  let best = NONE;
  let bestWorth = -Infinity;
  // A figure can only stand still by choice inside its wall.
  for (const direction of isInWall(state, seat) ? [NONE, ...DIRECTIONS] : DIRECTIONS) {
    const cell = neighbour(state, state.cells[seat], direction);
    if (!isOpenTo(state, seat, cell)) continue;
    const fear = Math.max(0, skill.fearRange + 1 - view.hunterSteps[cell]) * STEP_FROM_HUNTER;
    const worth = appeal(cell, direction) - fear + (noise(seed, frame, seat, direction) % WHIM);
    if (worth > bestWorth) [best, bestWorth] = [direction, worth];
  }
  return best === NONE ? NONE : press(best);
}

function lookAround(state: ChaseState, seat: number, skill: Skill, overlooksHunter: boolean): View {
  const hunter = seatOfColour(hunterOf(colourOfSeat(seat)));
  const prey = seatOfColour(preyOf(colourOfSeat(seat)));
  const range = Math.max(skill.foresight, skill.fearRange, skill.huntRange) + 1;
  return {
    state,
    seat,
    offsets: sideOffsets(state),
    hunterSteps: stepsFrom(state, hunter, overlooksHunter ? [] : [state.cells[hunter]], range),
    // Prey that hides in its wall is out of reach, and lying in wait for it would stall the round.
    preySteps: stepsFrom(state, seat, isInWall(state, prey) ? [] : [state.cells[prey]], range),
  };
}

type Appeal = (cell: number, direction: number) => number;

function strollAppeal({ state, seat }: View): Appeal {
  return (_, direction) => (direction === opposite(state.headings[seat]) ? 0 : WHIM);
}

function goalAppeal(view: View, skill: Skill): Appeal {
  const { state, seat, preySteps } = view;
  const here = state.cells[seat];
  const dotSteps = stepsFrom(state, seat, dotCells(state));
  const hunts = preySteps[here] <= skill.huntRange;
  return (cell) =>
    (cell === here ? 0 : bestHarvest(view, [here, cell], skill.foresight, DOT_WORTH)) +
    Math.sign(dotSteps[here] - dotSteps[cell]) * STEP_TOWARD_DOTS +
    (hunts ? Math.sign(preySteps[here] - preySteps[cell]) * STEP_TOWARD_PREY : 0);
}

function dotCells(state: ChaseState): number[] {
  const cells = [];
  for (let cell = 0; cell < cellCount(state); cell++) if (tileAt(state, cell) === DOT) cells.push(cell);
  return cells;
}

/**
 * What the dots are worth along the best way to go on from the end of `route`. Each step takes an eighth
 * off a dot, and one that another figure can reach first counts for a quarter.
 */
function bestHarvest(view: View, route: number[], foresight: number, dotWorth: number): number {
  const steps = route.length - 1;
  const cell = route[steps];
  const contested = Math.min(view.hunterSteps[cell], view.preySteps[cell]) < steps;
  const worth = tileAt(view.state, cell) !== DOT ? 0 : contested ? dotWorth >> 2 : dotWorth;
  if (steps === foresight) return worth;

  let onward = 0;
  for (const offset of view.offsets) {
    if (!isOpenTo(view.state, view.seat, cell + offset) || route.includes(cell + offset)) continue;
    route.push(cell + offset);
    onward = Math.max(onward, bestHarvest(view, route, foresight, dotWorth - (dotWorth >> 3)));
    route.pop();
  }
  return worth + onward;
}
