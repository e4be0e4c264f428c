import { winnersOf } from '../../lockstep/lobby/evening.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import { listNames } from '../words.ts';

/** Best first. Equal scores share a place. */
export function ranking(scores: readonly number[]): { seat: number; place: number }[] {
  return scores
    .map((score, seat) => ({ seat, place: 1 + scores.filter((other) => other > score).length }))
    .sort((a, b) => a.place - b.place);
}

/** The same words on every device, so that players can compare screens. A `contender` wins if no seat does. */
export function resultText(simulation: Simulation, contender?: string): string {
  const { outcome, seats } = simulation;
  const names = winnersOf(simulation).map((seat) => seats[seat].name);
  if (names.length === 0 && outcome && contender) return `${contender} wins`;
  if (names.length === 0 && seats.length === 1) return 'Game over';
  if (names.length === 0) return outcome ? 'The computer wins' : 'A draw';
  return names.length === 1 ? `${names[0]} wins` : `${listNames(names)} share the win`;
}
