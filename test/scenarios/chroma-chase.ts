import { ignoreCue } from '../../src/lockstep/simulation.ts';
import { playBeat } from '../../src/sim/chroma-chase/beat.ts';
import { chromaChase } from '../../src/sim/chroma-chase/index.ts';
import { blankState } from '../../src/sim/chroma-chase/round.ts';
import {
  colourOfSeat,
  DOT,
  isAlive,
  NEUTRAL_WALL,
  RUNNING,
  SEATS,
  setTile,
  tileAt,
  type ChaseState,
} from '../../src/sim/chroma-chase/state.ts';
import { changePiece } from '../../src/sim/chroma-chase/walls.ts';
import { COLOUR_NAMES } from '../../src/sim/toolkit/colours.ts';
import { cellAt, xOf, yOf } from '../../src/sim/toolkit/grid.ts';
import { DIRECTION_NAMES } from '../../src/sim/toolkit/input.ts';

type ByColour<T> = Record<string, T>;

export interface Position {
  maze: string[];
  figures: ByColour<string>;
  round?: ByColour<number>;
  total?: ByColour<number>;
}

/** By tile. */
const SYMBOLS = ' RGB#.';
const NAMES = SEATS.map((seat) => COLOUR_NAMES[colourOfSeat(seat)]);

function indexIn(choices: string | readonly string[], word: string): number {
  if (!choices.includes(word)) throw new RangeError(`"${word}" is none of ${JSON.stringify(choices)}`);
  return choices.indexOf(word);
}

function parseCell(state: ChaseState, text: string): number {
  const [x, y] = text.split(',').map(Number);
  return cellAt(state, x, y);
}

const byColour = <T>(value: (seat: number) => T) =>
  Object.fromEntries(SEATS.map((seat) => [NAMES[seat], value(seat)]));

/** A running round in this position. */
export function parsePosition({ maze, figures, round, total }: Position): ChaseState {
  const state = blankState(
    { ...chromaChase.checkSettings({}), width: maze[0].length, height: maze.length },
    0,
  );
  state.round = 1;
  state.phase = RUNNING;
  [...maze.join('')].forEach((symbol, cell) => {
    setTile(state, cell, indexIn(SYMBOLS, symbol));
    if (tileAt(state, cell) === DOT) state.dotsLeft++;
  });
  NAMES.forEach((name, seat) => {
    state.cells[seat] = state.previousCells[seat] = parseCell(state, figures[name]);
    state.roundScores[seat] = round?.[name] ?? 0;
    state.totals[seat] = total?.[name] ?? 0;
  });
  return state;
}

export function makePosition(state: ChaseState): Required<Position> {
  const row = (y: number) =>
    Array.from({ length: state.width }, (_, x) => SYMBOLS[tileAt(state, cellAt(state, x, y))]).join('');
  return {
    maze: Array.from({ length: state.height }, (_, y) => row(y)),
    figures: byColour((seat) => `${xOf(state, state.cells[seat])},${yOf(state, state.cells[seat])}`),
    round: byColour((seat) => state.roundScores[seat]),
    total: byColour((seat) => state.totals[seat]),
  };
}

export function play(scenario: Position & { steps: Record<string, string>[] }): object {
  const state = parsePosition(scenario);
  for (const step of scenario.steps) {
    if (step.wall) {
      const [cell, colour] = step.wall.split(' ');
      const tile = colour === 'neutral' ? NEUTRAL_WALL : colourOfSeat(indexIn(NAMES, colour));
      changePiece(state, [parseCell(state, cell)], tile);
    } else {
      const tries = NAMES.map((name) => indexIn(DIRECTION_NAMES, step[name] ?? 'none'));
      playBeat(state, tries, ignoreCue);
    }
  }
  const position = makePosition(state);
  if (state.phase === RUNNING) return { roundOver: false, ...position };
  return { roundOver: true, dead: NAMES.filter((_, seat) => !isAlive(state, seat)), total: position.total };
}
