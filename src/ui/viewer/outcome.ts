import { hasEnded, type Simulation } from '../../lockstep/simulation.ts';
import { rendererOf } from '../catalog.ts';
import { resultText } from '../match/ranking.ts';

/** Who won, or what a lone player scored. Undefined for a match that has not ended. */
export function describeOutcome(simulation: Simulation): string | undefined {
  if (!hasEnded(simulation)) return undefined;
  const { game, state, settings, seats } = simulation;
  return seats.length === 1
    ? `${seats[0].name} scored ${game.scores(state, settings)[0]}`
    : resultText(simulation, rendererOf(game.id).contender?.(simulation).name);
}
