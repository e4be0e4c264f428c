// S9 and S11: new heads.
import { COLOURS } from '../toolkit/colours.ts';
import { isPress } from '../toolkit/input.ts';
import { divide, SECOND } from '../toolkit/integers.ts';
import { addHead, noteMove, unusedWild } from './bodies.ts';
import { isAlive, isSpawnable, respawnFramesLeft, seatOf, type ChromaSnakeState } from './state.ts';
import type { Turn } from './turn.ts';

/** Rates count heads a minute per 1,000 cells, so this one is a head on every cell on every frame. */
const FULL_RATE = 1000 * 60 * SECOND;

/** Enough to take the lowest starting rate past FULL_RATE. */
const MOST_DOUBLINGS = 21;

/** A fifth of a second: longer than most people take to tap a key. */
const TAP_FRAMES = 6;

export function hasRoom(state: ChromaSnakeState): boolean {
  for (let cell = 0; cell < state.cells.length; cell++) if (isSpawnable(state, cell)) return true;
  return false;
}

/** Only when `hasRoom`. Drawing until a cell fits is uniform, and cheaper than listing those that do. */
function placeHead({ state, below, cue }: Turn, snake: number): void {
  let cell = below(state.cells.length);
  while (!isSpawnable(state, cell)) cell = below(state.cells.length);
  const colour = COLOURS[below(COLOURS.length)];
  addHead(state, snake, cell, colour);
  noteMove(state, snake);
  cue({ kind: 'spawn', seat: seatOf(snake), cell, value: colour });
}

/** With no room the seat stays dead, and this frame is the last. */
function placeSeat(turn: Turn, seat: number): void {
  if (hasRoom(turn.state)) placeHead(turn, seat);
}

/** It takes a fresh press, so that a key still held from dying does not bring a player back unawares. */
export function bringBackPlayers(turn: Turn, inputs: ArrayLike<number>): void {
  const { state, settings } = turn;
  for (let seat = 0; seat < state.seats; seat++) {
    if (isAlive(state, seat) || respawnFramesLeft(state, seat) > 0 || !isPress(inputs[seat])) continue;
    placeSeat(turn, seat);
    // That press is not yet over, and must not send the head off before its player has seen it.
    state.seatReadyAt[seat] = state.frame + Math.max(settings.moveFrames, TAP_FRAMES);
  }
}

export function seatNewcomers(turn: Turn, seats: number): void {
  while (turn.state.seats < seats) placeSeat(turn, turn.state.seats++);
}

/** It climbs in a straight line from each doubling to the next. */
function wildRate({ state, settings }: Turn): number {
  const period = settings.wildDoublingSeconds * SECOND;
  const doublings = Math.min(divide(state.frame, period), MOST_DOUBLINGS);
  const rate = Math.min(settings.wildPerMinute * (1 << doublings), FULL_RATE);
  return rate + divide(rate * (state.frame % period), period);
}

export function releaseWildHeads(turn: Turn): void {
  const { state, below } = turn;
  // Rounding up or down by lot keeps the mean, and makes the times irregular.
  let due = divide(wildRate(turn) * state.cells.length + below(FULL_RATE), FULL_RATE);
  for (; due > 0 && hasRoom(state); due--) placeHead(turn, unusedWild(state));
}
