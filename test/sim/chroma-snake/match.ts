import { chromaSnake } from '../../../src/sim/chroma-snake/index.ts';
import { NONE } from '../../../src/sim/toolkit/input.ts';
import { makePosition, snakeText } from '../../support/chroma-snake.ts';

/** A match to step by hand. `cues` collects what happened, each with its frame. */
function matchOf(state, settings) {
  const cues = [];
  const step = (...inputs) => {
    while (inputs.length < state.seats) inputs.push(NONE);
    chromaSnake.step(state, inputs, settings, (cue) => cues.push({ ...cue, frame: state.frame }));
  };
  return {
    state,
    settings,
    cues,
    step,
    hold: (frames, ...inputs) => {
      for (let i = 0; i < frames; i++) step(...inputs);
    },
    snake: (snake = 0) => snakeText(state, snake),
    cuesOf: (kind) => cues.filter((cue) => cue.kind === kind),
    outcome: () => chromaSnake.outcome(state, settings),
  };
}

export function newMatch(given = {}, seed = 1) {
  const settings = chromaSnake.checkSettings(given);
  return matchOf(chromaSnake.start(settings, seed), settings);
}

/** From a position, with a border that stays and, unless asked for, no new wild heads. */
export function matchFrom(position, given = {}) {
  const state = makePosition({ width: 12, height: 12, ...position });
  state.borderFramesLeft = 1_000_000;
  return matchOf(state, { ...chromaSnake.checkSettings({}), wildPerMinute: 0, ...given });
}

export const seeds = (count) => [...Array(count).keys()];
