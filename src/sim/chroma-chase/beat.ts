import type { CueSink } from '../../lockstep/game.ts';
import { NO_COLOUR, preyOf } from '../toolkit/colours.ts';
import { neighbour } from '../toolkit/grid.ts';
import { NONE } from '../toolkit/input.ts';
import { endRound } from './round.ts';
import {
  BY_DEATH,
  BY_LAST_DOT,
  colourOfSeat,
  DOT,
  FLOOR,
  isAlive,
  isInWall,
  isOpenTo,
  seatOfColour,
  SEATS,
  setTile,
  tileAt,
  wallColourOf,
  type ChaseState,
} from './state.ts';

/** All figures step at once: walls kill first, then come moves, dots and catches. `tries` is by seat. */
export function playBeat(state: ChaseState, tries: readonly number[], cue: CueSink): void {
  state.framesSinceBeat = 0;
  state.previousCells.set(state.cells);
  const targets = SEATS.map((seat) => neighbour(state, state.cells[seat], tries[seat]));

  for (const seat of SEATS) dieOnWall(state, seat, targets[seat]);
  const runners = SEATS.filter((seat) => isAlive(state, seat));
  for (const seat of runners) move(state, seat, tries[seat], targets[seat]);
  for (const seat of runners) eatDot(state, seat, cue);
  for (const seat of runners) eatPrey(state, seat, runners);

  if (SEATS.some((seat) => !isAlive(state, seat))) endRound(state, BY_DEATH, cue);
  else if (state.dotsLeft === 0) endRound(state, BY_LAST_DOT, cue);
}

/** A wall of another colour kills, and the figure of that colour counts as the killer. */
function dieOnWall(state: ChaseState, seat: number, target: number): void {
  const colour = wallColourOf(tileAt(state, target));
  if (colour === NO_COLOUR || colour === colourOfSeat(seat)) return;
  state.killers[seat] = seatOfColour(colour);
  state.fatalWalls[seat] = target;
}

/** A figure runs on until it is blocked. Inside a wall of its own colour it rests after every step. */
function move(state: ChaseState, seat: number, direction: number, target: number): void {
  const blocked = !isOpenTo(state, seat, target);
  if (!blocked) state.cells[seat] = target;
  state.headings[seat] = blocked || isInWall(state, seat) ? NONE : direction;
}

/** Of two figures on one dot either may have it, since one is about to take the other's points. */
function eatDot(state: ChaseState, seat: number, cue: CueSink): void {
  const cell = state.cells[seat];
  if (cell === state.previousCells[seat] || tileAt(state, cell) !== DOT) return;
  setTile(state, cell, FLOOR);
  state.dotsLeft--;
  state.roundScores[seat]++;
  cue({ kind: 'dot', seat, cell });
}

/** Figures meet by ending in one cell or swapping cells. One that is eaten on this beat still eats. */
function eatPrey(state: ChaseState, seat: number, runners: readonly number[]): void {
  const { cells, previousCells } = state;
  const prey = seatOfColour(preyOf(colourOfSeat(seat)));
  const swapped = cells[seat] === previousCells[prey] && cells[prey] === previousCells[seat];
  if (runners.includes(prey) && (cells[seat] === cells[prey] || swapped)) state.killers[prey] = seat;
}
