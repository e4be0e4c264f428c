// Where snakes enter the board: at the start and, under rules 2, after a crash.
import type { CueSink } from '../../lockstep/game.ts';
import { cellAt, distance, neighbour, NO_CELL, type Grid } from '../toolkit/grid.ts';
import { DIRECTIONS, LEFT, NONE, opposite, RIGHT } from '../toolkit/input.ts';
import { divide, SECOND } from '../toolkit/integers.ts';
import { isFree } from './apples.ts';
import type { ClassicSettings } from './settings.ts';
import { holdsSnake, isAlive, livingSeats, setLink, type ClassicState, type ComebackState } from './state.ts';

const START_LENGTH = 3;
export const WAIT_FRAMES = 3 * SECOND;

/** The open cells that a returning snake would like to have ahead of it, and between its head and any other. */
const ROOM_CELLS = 5;

export interface Entrance {
  /** Head first. */
  cells: number[];
  heading: number;
}

function entranceAt(grid: Grid, x: number, y: number, heading: number): Entrance {
  const cells = [cellAt(grid, x, y)];
  while (cells.length < START_LENGTH) cells.push(neighbour(grid, cells.at(-1)!, opposite(heading)));
  return { cells, heading };
}

/** With its tail `inset` cells from the wall behind it. */
function sideEntrance(grid: Grid, y: number, heading: number, inset = 0): Entrance {
  const x = inset + START_LENGTH - 1;
  return entranceAt(grid, heading === RIGHT ? x : grid.width - 1 - x, y, heading);
}

function homeRow({ seats, height }: ClassicSettings, seat: number): number {
  return divide((2 * seat + 1) * height, 2 * seats);
}

function homeHeading(seat: number): number {
  return seat % 2 === 0 ? RIGHT : LEFT;
}

/** A lone snake starts in the middle, and several on evenly spaced rows at alternate sides. */
export function startEntrance(settings: ClassicSettings, seat: number): Entrance {
  const y = homeRow(settings, seat);
  if (settings.seats === 1) return entranceAt(settings, divide(settings.width, 2), y, RIGHT);
  return sideEntrance(settings, y, homeHeading(seat));
}

/** `cells` are side neighbours, head first. */
export function laySnake(
  state: ClassicState,
  grid: Grid,
  seat: number,
  cells: number[],
  heading: number,
): void {
  cells.forEach((cell, index) => {
    const towardHead = DIRECTIONS.find((direction) => neighbour(grid, cell, direction) === cells[index - 1]);
    setLink(state, cell, towardHead ?? heading);
  });
  state.heads[seat] = cells[0];
  state.tails[seat] = state.formerTails[seat] = cells.at(-1)!;
  state.lengths[seat] = cells.length;
}

function hasRoom(state: ClassicState, grid: Grid, { cells, heading }: Entrance, room: number): boolean {
  if (!cells.every((cell) => isFree(state, cell))) return false;
  let ahead = cells[0];
  for (let steps = 0; steps < room; steps++) {
    ahead = neighbour(grid, ahead, heading);
    if (ahead === NO_CELL || holdsSnake(state, ahead)) return false;
  }
  // A rival must not have a body put down right in front of it.
  return livingSeats(state).every((rival) =>
    cells.every((cell) => distance(grid, state.heads[rival], cell) > room),
  );
}

/**
 * Where a crashed seat would come back now: where it started if that has room, else as near to it as can be.
 * Undefined only on a board so full that no row has four open cells clear of every head.
 */
export function returnEntrance(
  state: ClassicState,
  settings: ClassicSettings,
  seat: number,
): Entrance | undefined {
  const { width, height } = settings;
  for (const room of [ROOM_CELLS, 1]) {
    for (let inset = 0; inset + START_LENGTH + room <= width; inset++) {
      for (const heading of [homeHeading(seat), opposite(homeHeading(seat))]) {
        for (let rows = 0; rows < height; rows++) {
          const entrance = sideEntrance(settings, (homeRow(settings, seat) + rows) % height, heading, inset);
          if (hasRoom(state, settings, entrance, room)) return entrance;
        }
      }
    }
  }
  return undefined;
}

/** Straight after a move, so that the player has the time of a whole move in which to steer. */
export function bringBackSnakes(state: ComebackState, settings: ClassicSettings, cue: CueSink): void {
  for (let seat = 0; seat < settings.seats; seat++) {
    if (isAlive(state, seat) || state.clock < state.returnAt[seat]) continue;
    const entrance = returnEntrance(state, settings, seat);
    if (!entrance) continue;
    laySnake(state, settings, seat, entrance.cells, entrance.heading);
    state.crashed[seat] = 0;
    state.firstTurns[seat] = NONE;
    cue({ kind: 'spawn', seat, cell: entrance.cells[0] });
  }
}
