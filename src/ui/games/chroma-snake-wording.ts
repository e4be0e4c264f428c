// What the page says about a match of Chroma Snake.
import type { Cue } from '../../lockstep/game.ts';
import { FLOOD_WARNING_FRAMES, floodFrame, lastFrame } from '../../sim/chroma-snake/flood.ts';
import type { ChromaSnakeSettings } from '../../sim/chroma-snake/settings.ts';
import {
  isBorderWarning,
  isRules2,
  isSpawnable,
  type ChromaSnakeState,
} from '../../sim/chroma-snake/state.ts';
import { COLOUR_NAMES, hunterOf, NO_COLOUR } from '../../sim/toolkit/colours.ts';
import type { Namer, SimulationOf, Status } from '../board/game-renderer.ts';
import { timedStatus } from './wording.ts';

type SnakeSimulation = SimulationOf<ChromaSnakeState, ChromaSnakeSettings>;

/** By mode. */
export const BORDER_WORDS = ['solid', 'poison', 'open'];

/** Smaller cuts come every few seconds, and would crowd the deaths out of the feed. */
const SMALLEST_REPORTED_CUT = 10;

const GOALS = {
  points: 'Each bite scores your length, and the most points win.',
  peak: 'Whoever was longest at any time wins.',
  final: 'Whoever is longest at the end wins.',
};

export function goal({ measure }: ChromaSnakeSettings, rules: number): string {
  const end =
    rules === 1 ? 'The match ends when the board is full.' : 'A flood of wild snakes ends the match.';
  return `${GOALS[measure]} ${end}`;
}

/** The share of cells on which no head can appear, so that 100 is the end of the match. */
export function fullPercent(state: ChromaSnakeState): number {
  let full = 0;
  for (let cell = 0; cell < state.cells.length; cell++) if (!isSpawnable(state, cell)) full++;
  return Math.floor((100 * full) / state.cells.length);
}

/** Frames until the flood while it is being announced; otherwise undefined. */
export function floodWarningFrames({ state, settings }: SnakeSimulation): number | undefined {
  const frames = floodFrame(settings) - state.frame;
  return isRules2(state) && frames > 0 && frames <= FLOOD_WARNING_FRAMES ? frames : undefined;
}

/** Undefined under rules 1, where nobody knows when the board will be full. */
export function framesLeft({ state, settings }: SnakeSimulation): number | undefined {
  if (!isRules2(state)) return undefined;
  return state.ended ? 0 : lastFrame(settings) - state.frame;
}

export function status(simulation: SnakeSimulation): Status {
  const { state } = simulation;
  const { text, warning } = timedStatus(
    `Border ${BORDER_WORDS[state.border]} · ${fullPercent(state)}% full`,
    framesLeft(simulation),
  );
  if (state.ended) return { text };
  if (floodWarningFrames(simulation)) return { text, warning: 'The flood is coming' };
  if (warning) return { text, warning };
  return {
    text,
    warning: isBorderWarning(state) ? `Border turns ${BORDER_WORDS[state.nextBorder]}` : undefined,
  };
}

export function describe(
  { kind, seat, by, cause, value = NO_COLOUR }: Cue,
  nameOf: Namer,
): string | undefined {
  if (seat === undefined) return undefined;
  const victim = nameOf(seat, 'you');
  const biter = by === undefined ? 'A wild snake' : nameOf(by, 'You');
  if (kind === 'cut' && value >= SMALLEST_REPORTED_CUT && by !== undefined && by !== seat)
    return `${biter} bit ${value} off ${victim}`;
  if (kind !== 'death') return undefined;
  const colour = COLOUR_NAMES[value];
  if (cause === 'eaten') return `${biter} ate ${victim}: ${COLOUR_NAMES[hunterOf(value)]} eats ${colour}`;
  return cause === 'border'
    ? `The border poisoned ${victim}`
    : `Poison killed ${victim}: ${colour} poisons ${colour}`;
}
