import type { Simulation } from '../../lockstep/simulation.ts';
import { listNames } from '../words.ts';

/** Best first. Equal scores share a place. */
export function ranking(scores: readonly number[]): { seat: number; place: number }[] {
  return scores
    .map((score, seat) => ({ seat, place: 1 + scores.filter((other) => other > score).length }))
    .sort((a, b) => a.place - b.place);
}

/** The same words on every device, so that players can compare screens. */
export function resultText({ outcome, seats }: Pick<Simulation, 'outcome' | 'seats'>): string {
  if (!outcome) return 'Time is up';
  const names = outcome.winners.map((seat) => seats[seat].name);
  if (names.length === 0) return seats.length === 1 ? 'Game over' : 'The computer wins';
  return names.length === 1 ? `${names[0]} wins` : `${listNames(names)} share the win`;
}
