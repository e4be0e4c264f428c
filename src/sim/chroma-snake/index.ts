import type { CueSink, Game, Outcome } from '../../lockstep/game.ts';
import { withRandom } from '../toolkit/random.ts';
import { planBorder, tickBorder } from './border.ts';
import { bot } from './bot.ts';
import { checkSettings, seatLimit, settingSpecs, type ChromaSnakeSettings } from './settings.ts';
import { bringBackPlayers, hasRoom, releaseWildHeads, seatNewcomers } from './spawning.ts';
import { emptyState, seatScore, wildScore, type ChromaSnakeState } from './state.ts';
import { moveSnakes, queueTaps } from './steering.ts';

/** S1. */
function start(settings: ChromaSnakeSettings, seed: number): ChromaSnakeState {
  const state = emptyState(settings, seed);
  withRandom(state.random, (below) => {
    const turn = { state, settings, below, cue: () => {} };
    planBorder(turn);
    seatNewcomers(turn, settings.seats);
  });
  return state;
}

function step(
  state: ChromaSnakeState,
  inputs: ArrayLike<number>,
  settings: ChromaSnakeSettings,
  cue: CueSink,
): void {
  state.frame++;
  withRandom(state.random, (below) => {
    const turn = { state, settings, below, cue };
    queueTaps(turn, inputs); // S2
    moveSnakes(turn, inputs); // S2 to S8
    bringBackPlayers(turn, inputs); // S11
    seatNewcomers(turn, inputs.length); // S11
    releaseWildHeads(turn); // S9
    tickBorder(turn); // S10, after the moves: a press meets the mode that was on show
  });
  if (!hasRoom(state)) state.ended = 1; // S12
}

function scores(state: ChromaSnakeState, settings: ChromaSnakeSettings): number[] {
  return Array.from({ length: state.seats }, (_, seat) => seatScore(state, settings, seat));
}

/** S12. No winners means that a wild snake was longer than any seat's: the computer has won. */
function outcome(state: ChromaSnakeState, settings: ChromaSnakeSettings): Outcome | undefined {
  if (!state.ended) return undefined;
  const lengths = scores(state, settings);
  const longest = Math.max(wildScore(state, settings), ...lengths);
  return { winners: lengths.flatMap((length, seat) => (length === longest ? [seat] : [])) };
}

export const chromaSnake: Game<ChromaSnakeState, ChromaSnakeSettings> = {
  id: 'chroma-snake',
  rules: 1,
  botVersion: 1,
  joinsLate: true,
  settingSpecs,
  checkSettings,
  seatLimit,
  start,
  step,
  scores,
  outcome,
  bot,
};
