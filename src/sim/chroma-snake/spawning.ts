// New heads, for players and wild snakes.
import { COLOURS } from '../toolkit/colours.ts';
import { isPress } from '../toolkit/input.ts';
import { divide, SECOND } from '../toolkit/integers.ts';
import type { Below } from '../toolkit/random.ts';
import { addHead, noteMove, unusedWild } from './bodies.ts';
import { SEAT_HEAD, WILD_HEAD } from './chance.ts';
import type { ChromaSnakeSettings } from './settings.ts';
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
function drawSpawnableCell(state: ChromaSnakeState, below: Below): number {
  let cell = below(state.cells.length);
  while (!isSpawnable(state, cell)) cell = below(state.cells.length);
  return cell;
}

/** A lone head of a random colour. */
export function placeHead({ state, cue }: Turn, snake: number, cell: number, below: Below): void {
  const colour = COLOURS[below(COLOURS.length)];
  addHead(state, snake, cell, colour);
  noteMove(state, snake);
  cue({ kind: 'spawn', seat: seatOf(snake), cell, value: colour });
}

/** With no room the seat stays dead, and this frame is the last. */
function placeSeat(turn: Turn, seat: number): void {
  const below = turn.chance.draws(SEAT_HEAD, seat);
  if (hasRoom(turn.state)) placeHead(turn, seat, drawSpawnableCell(turn.state, below), below);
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
export function wildRate(settings: ChromaSnakeSettings, frame: number): number {
  const period = settings.wildDoublingSeconds * SECOND;
  const doublings = Math.min(divide(frame, period), MOST_DOUBLINGS);
  const rate = Math.min(settings.wildPerMinute * (1 << doublings), FULL_RATE);
  return rate + divide(rate * (frame % period), period);
}

/** One frame's share of a rate. Rounding up or down by lot keeps the mean, and makes the times irregular. */
export function headsDue(state: ChromaSnakeState, rate: number, below: Below): number {
  return divide(rate * state.cells.length + below(FULL_RATE), FULL_RATE);
}

/** Rules 1: every head that is due finds a place, so the board fills up little by little. */
export function releaseHeadsAnywhere(turn: Turn): void {
  const { state, settings, chance } = turn;
  const below = chance.draws(WILD_HEAD);
  let due = headsDue(state, wildRate(settings, state.frame), below);
  for (; due > 0 && hasRoom(state); due--) {
    placeHead(turn, unusedWild(state), drawSpawnableCell(state, below), below);
  }
}
