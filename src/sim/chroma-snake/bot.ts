import type { BotLevel, BotTurn } from '../../lockstep/game.ts';
import { NONE, press, UP } from '../toolkit/input.ts';
import { SECOND } from '../toolkit/integers.ts';
import { noise } from '../toolkit/random.ts';
import { chooseDirection, type Wits } from './bot-search.ts';
import type { ChromaSnakeSettings } from './settings.ts';
import { isAlive, type ChromaSnakeState } from './state.ts';

interface Level extends Wits {
  /** How long it takes for a move, as a multiple of the shortest time that the rules allow. */
  slowness: number;
  /** How long it takes to come back, once it may. */
  respawnFrames: number;
}

const LEVELS: Record<BotLevel, Level> = {
  easy: { slowness: 4, respawnFrames: 2 * SECOND, nodes: 60, wary: false },
  normal: { slowness: 2, respawnFrames: SECOND, nodes: 200, wary: true },
  hard: { slowness: 1, respawnFrames: 0, nodes: 600, wary: true },
};

export function bot(state: ChromaSnakeState, settings: ChromaSnakeSettings, turn: BotTurn): number {
  const { seat, seed, frame } = turn;
  const level = LEVELS[turn.level];
  const framesReady = state.frame + 1 - state.seatReadyAt[seat];
  if (!isAlive(state, seat)) return framesReady >= level.respawnFrames ? press(UP) : NONE;

  // Like a person, it holds a key to run at full speed and taps to go slower. Gliding sets the pace itself.
  const pauseFrames = settings.glide ? 0 : (level.slowness - 1) * settings.moveFrames;
  const held = pauseFrames === 0 && !settings.glide ? state.seatCourse[seat] : NONE;
  if (framesReady < pauseFrames) return held;
  const direction = chooseDirection(state, seat, level, noise(seed, frame, seat));
  if (direction === NONE) return NONE;
  return pauseFrames === 0 && direction === state.seatCourse[seat] ? held : press(direction);
}
