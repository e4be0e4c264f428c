import type { BotLevel, BotTurn } from '../../lockstep/game.ts';
import { DIRECTIONS, NONE, press, UP } from '../toolkit/input.ts';
import { SECOND } from '../toolkit/integers.ts';
import { noise } from '../toolkit/random.ts';
import { chooseDirection, type Wits } from './bot-search.ts';
import { judge } from './moves.ts';
import type { ChromaSnakeSettings } from './settings.ts';
import { framesSinceMove, isAlive, type ChromaSnakeState } from './state.ts';

interface Level extends Wits {
  /** How long it takes to decide on a move, as a multiple of the shortest time that the rules allow. */
  slowness: number;
  /** How long it takes to come back, once it may. */
  respawnFrames: number;
}

const LEVELS: Record<BotLevel, Level> = {
  easy: { slowness: 4, respawnFrames: 2 * SECOND, nodes: 60, wary: false, ruthless: false },
  normal: { slowness: 2, respawnFrames: SECOND, nodes: 200, wary: true, ruthless: false },
  hard: { slowness: 1, respawnFrames: 0, nodes: 600, wary: true, ruthless: true },
};

/** With no food in sight, it tries a new direction about once in this many moves. */
const STROLL_MOVES = 8;

/** How long a snake that is walled in waits for a way to open. */
const PATIENCE_FRAMES = 3 * SECOND;

export function bot(state: ChromaSnakeState, settings: ChromaSnakeSettings, turn: BotTurn): number {
  const { seat, seed, frame } = turn;
  const level = LEVELS[turn.level];
  const framesReady = state.frame + 1 - state.seatReadyAt[seat];
  if (!isAlive(state, seat)) return framesReady >= level.respawnFrames ? press(UP) : NONE;

  // Like a person, it holds a key to run at full speed and taps to go slower. Gliding sets the pace itself.
  const course = state.seatCourse[seat];
  const pauseFrames = settings.glide ? 0 : (level.slowness - 1) * settings.moveFrames;
  const keepGoing = pauseFrames === 0 && !settings.glide ? course : NONE;
  if (framesReady < pauseFrames) return keepGoing;

  const dice = noise(seed, frame, seat);
  // While gliding, a slow player shows it by letting harmless moves go by.
  if (settings.glide && dice % level.slowness !== 0 && judge(state, seat, course) === 'moves') return NONE;

  const whim = DIRECTIONS[noise(seed, frame, seat, 1) % DIRECTIONS.length];
  const direction = chooseDirection(
    state,
    seat,
    level,
    course === NONE || dice % STROLL_MOVES === 0 ? whim : course,
  );
  if (direction === NONE) return breakOut(state, settings, seat);
  return pauseFrames === 0 && direction === course ? keepGoing : press(direction);
}

/** When its length is safe as a peak, a trapped snake poisons itself until it can turn round or start anew. */
function breakOut(state: ChromaSnakeState, settings: ChromaSnakeSettings, seat: number): number {
  if (settings.measure !== 'peak' || framesSinceMove(state, seat) < PATIENCE_FRAMES) return NONE;
  const poisoned = DIRECTIONS.find((direction) => judge(state, seat, direction) === 'poisoned');
  return poisoned === undefined ? NONE : press(poisoned);
}
