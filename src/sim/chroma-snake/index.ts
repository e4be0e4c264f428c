import type { Game } from '../../lockstep/game.ts';
import { cueCountdown } from '../toolkit/countdown.ts';
import { heldInput } from '../toolkit/input.ts';
import { planBorder, tickBorder } from './border.ts';
import { chooseInput, RULES_1_LEVELS, RULES_2_LEVELS } from './bot.ts';
import { localChance, withSharedChance } from './chance.ts';
import { lastFrame, raiseFlood, releaseHeadsIntoOpenSpace } from './flood.ts';
import { outcome, scores } from './scoring.ts';
import {
  checkSettings,
  RULES_1_SPECS,
  seatLimit,
  settingSpecs,
  type ChromaSnakeSettings,
} from './settings.ts';
import { updateShields } from './shields.ts';
import { bringBackPlayers, hasRoom, releaseHeadsAnywhere, seatNewcomers } from './spawning.ts';
import { emptyState, withRules2Fields, type ChromaSnakeState, type Rules2State } from './state.ts';
import { moveSnakes, queueTaps } from './steering.ts';
import type { Turn } from './turn.ts';

const noCues = (): void => {};

function setUp(turn: Turn): void {
  planBorder(turn);
  seatNewcomers(turn, turn.settings.seats);
}

/** Players get their new heads before this frame's wild ones do. */
function moveAndSeat(turn: Turn, inputs: ArrayLike<number>): void {
  turn.state.frame++;
  queueTaps(turn, inputs);
  moveSnakes(turn, inputs);
  bringBackPlayers(turn, inputs);
  seatNewcomers(turn, inputs.length);
}

/** The border changes after the moves, so that a press meets the mode that was on show. */
function finishFrame(turn: Turn, endsAt = Infinity): void {
  // A mode that nobody would get to play under is not announced.
  if (turn.state.frame + turn.state.borderFramesLeft <= endsAt) tickBorder(turn);
  if (!hasRoom(turn.state)) turn.state.ended = 1;
}

const common = { id: 'chroma-snake', joinsLate: true, heldInput, seatLimit, scores, outcome };

export const chromaSnakeRules1: Game<ChromaSnakeState, ChromaSnakeSettings> = {
  ...common,
  rules: 1,
  botVersion: 1,
  settingSpecs: RULES_1_SPECS,
  checkSettings: (given) => checkSettings(given, RULES_1_SPECS),
  start(settings, seed) {
    const state = emptyState(settings, seed);
    withSharedChance(state, (chance) => setUp({ state, settings, chance, cue: noCues }));
    return state;
  },
  step(state, inputs, settings, cue) {
    withSharedChance(state, (chance) => {
      const turn = { state, settings, chance, cue };
      moveAndSeat(turn, inputs);
      releaseHeadsAnywhere(turn);
      finishFrame(turn);
    });
  },
  bot: (state, settings, turn) => chooseInput(state, settings, turn, RULES_1_LEVELS),
};

export const chromaSnake: Game<Rules2State, ChromaSnakeSettings> = {
  ...common,
  rules: 2,
  botVersion: 2,
  settingSpecs,
  checkSettings,
  start(settings, seed) {
    const state = withRules2Fields(emptyState(settings, seed));
    setUp({ state, settings, chance: localChance(state), cue: noCues });
    updateShields(state);
    return state;
  },
  step(state, inputs, settings, cue) {
    const turn = { state, settings, chance: localChance(state), cue };
    moveAndSeat(turn, inputs);
    updateShields(state);
    releaseHeadsIntoOpenSpace(turn);
    raiseFlood(turn);
    cueCountdown(lastFrame(settings) - state.frame, cue);
    finishFrame(turn, lastFrame(settings));
  },
  bot: (state, settings, turn) => chooseInput(state, settings, turn, RULES_2_LEVELS),
};
