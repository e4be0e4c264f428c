import type { CueSink } from '../../lockstep/game.ts';
import { playBeat } from './beat.ts';
import { endRound, releaseFigures, setUpRound } from './round.ts';
import type { ChaseSettings } from './settings.ts';
import { BY_TIME, COUNTDOWN, OVER, RESULT, RUNNING, SEATS, type ChaseState } from './state.ts';
import { notePress, takeTry } from './steering.ts';
import { advanceWalls } from './walls.ts';

export function step(
  state: ChaseState,
  inputs: ArrayLike<number>,
  settings: ChaseSettings,
  cue: CueSink,
): void {
  state.framesSinceBeat = Math.min(state.framesSinceBeat + 1, settings.beatFrames);
  const timeIsUp = state.phaseFramesLeft > 0 && --state.phaseFramesLeft === 0;

  switch (state.phase) {
    case COUNTDOWN:
      if (timeIsUp) releaseFigures(state, settings, cue);
      break;
    case RUNNING:
      run(state, inputs, settings, cue);
      if (timeIsUp && state.phase === RUNNING) endRound(state, BY_TIME, cue);
      break;
    case RESULT:
      if (timeIsUp && state.round < settings.rounds) setUpRound(state, settings);
      else if (timeIsUp) state.phase = OVER;
      break;
  }
}

function run(state: ChaseState, inputs: ArrayLike<number>, settings: ChaseSettings, cue: CueSink): void {
  for (const seat of SEATS) notePress(state, seat, inputs[seat]);
  if (state.framesSinceBeat === settings.beatFrames) {
    const tries = SEATS.map((seat) => takeTry(state, seat, inputs[seat]));
    playBeat(state, tries, cue);
  }
  // Walls change after the beat, so a figure meets the wall that its player saw.
  if (state.phase === RUNNING) advanceWalls(state, settings, cue);
}
