import type { Recording } from '../../lockstep/log.ts';
import { applyFrame, startSimulation } from '../../lockstep/simulation.ts';

/** About one for every other pixel of the chart. */
const SAMPLES = 150;

export interface ScoreSample {
  /** Frames of play so far. A pause takes no time. */
  played: number;
  /** By seat. A latecomer has none before they came. */
  scores: number[];
}

/** Runs the match again, a frame for each step of the iteration, and returns its scores from start to end. */
export function* scoreHistory({ game, setup, log }: Recording): Generator<void, ScoreSample[]> {
  const simulation = startSimulation(game, setup);
  const frames = log.length;
  const interval = Math.max(1, Math.ceil(frames / SAMPLES));
  let played = 0;
  const sample = (): ScoreSample => ({ played, scores: game.scores(simulation.state, simulation.settings) });
  const samples = [sample()];
  for (let frame = 1; frame <= frames; frame++) {
    try {
      applyFrame(simulation, log.frameAt(frame));
    } catch {
      // The match ended on this fault, and has said so.
      break;
    }
    if (!simulation.paused && ++played % interval === 0) samples.push(sample());
    yield;
  }
  return [...samples, sample()];
}
