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
import { SECOND } from '../../sim/toolkit/integers.ts';
import type { Namer, SimulationOf, Status } from '../board/game-renderer.ts';
import { isReader, secondsOf, timedStatus } from './wording.ts';

type SnakeSimulation = SimulationOf<ChromaSnakeState, ChromaSnakeSettings>;

/** By mode. */
export const BORDER_WORDS = ['solid', 'poison', 'open'];

/** Smaller cuts come every few seconds, and would crowd the deaths out of the feed. */
const SMALLEST_PUBLIC_CUT = 10;
const SMALLEST_OWN_CUT = 5;

const FLOOD_GREETING_FRAMES = 3 * SECOND;

const GOALS = {
  points: 'The longer you are, the more points a bite scores. Most points wins.',
  peak: 'Whoever was longest at any time wins.',
  final: 'Whoever is longest at the end wins.',
};

export function goal({ measure }: ChromaSnakeSettings, rules: number): string {
  if (rules === 1) return `${GOALS[measure]} The match ends when the board is full.`;
  return `${GOALS[measure]} The match ends in a flood of wild snakes.`;
}

/** The share of cells on which no head can appear, so that 100 is the end of the match. */
export function fullPercent(state: ChromaSnakeState): number {
  let full = 0;
  for (let cell = 0; cell < state.cells.length; cell++) if (!isSpawnable(state, cell)) full++;
  return Math.floor((100 * full) / state.cells.length);
}

/** Negative once it has begun. Under rules 1 it never comes. */
function framesUntilFlood({ state, settings }: SnakeSimulation): number {
  return isRules2(state) ? floodFrame(settings) - state.frame : Infinity;
}

/** What the board says of the flood, from its warning until shortly after it has begun. */
export function floodNotice(simulation: SnakeSimulation): string | undefined {
  const frames = framesUntilFlood(simulation);
  if (frames > FLOOD_WARNING_FRAMES || frames <= -FLOOD_GREETING_FRAMES) return undefined;
  return frames > 0 ? `Flood in ${secondsOf(frames)}` : 'Eat all you can';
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
  if (isBorderWarning(state)) return { text, warning: `Border turns ${BORDER_WORDS[state.nextBorder]}` };
  if (framesUntilFlood(simulation) <= 0 || !floodNotice(simulation)) return { text, warning };
  return { text, warning: 'The flood is coming' };
}

/** Everyone reads of a big cut by a rival. Only the victim reads of a smaller one, or of an accident. */
function describeCut(seat: number, { by, cause, value = 0 }: Cue, nameOf: Namer): string | undefined {
  // The death that follows has a line of its own.
  if (cause === 'eaten') return undefined;
  const isNews = isReader(seat, nameOf)
    ? value >= SMALLEST_OWN_CUT
    : value >= SMALLEST_PUBLIC_CUT && by !== undefined && by !== seat;
  if (!isNews) return undefined;
  return `${biterName(by, nameOf)} bit ${value} off ${by === seat ? 'your own tail' : nameOf(seat, 'you')}`;
}

function biterName(by: number | undefined, nameOf: Namer): string {
  return by === undefined ? 'A wild snake' : nameOf(by, 'You');
}

export function describe(cue: Cue, nameOf: Namer): string | undefined {
  const { kind, seat, by, cause, value = NO_COLOUR } = cue;
  if (seat === undefined) return undefined;
  if (kind === 'cut') return describeCut(seat, cue, nameOf);
  if (kind !== 'death') return undefined;
  const victim = nameOf(seat, 'you');
  const colour = COLOUR_NAMES[value];
  if (cause === 'border') return `The border poisoned ${victim}`;
  if (cause === 'poison') return `Poison killed ${victim}: ${colour} poisons ${colour}`;
  return `${biterName(by, nameOf)} ate ${victim}: ${COLOUR_NAMES[hunterOf(value)]} eats ${colour}`;
}
