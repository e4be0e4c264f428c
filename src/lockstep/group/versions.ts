import { newestGames } from '../catalog.ts';
import { compareNumbers } from '../compare-numbers.ts';
import type { Game } from '../game.ts';

/** Raised by any change to what peers send each other, in the room or in a match. */
const PROTOCOL_VERSION = 2;

export interface Versions {
  protocol: number;
  games: { id: string; rules: number; bot: number }[];
}

export type Mismatch = 'self-outdated' | 'room-outdated';

export function versionsOf(games: readonly Game[]): Versions {
  return {
    protocol: PROTOCOL_VERSION,
    games: newestGames(games).map(({ id, rules, botVersion }) => ({ id, rules, bot: botVersion })),
  };
}

/** Which side must update, if either. Every game counts, as the leader can switch to any of them. */
export function compareVersions(own: Versions, theirs: Versions): Mismatch | undefined {
  const ids = [...own.games, ...theirs.games].map(({ id }) => id).sort();
  const numbers = ({ protocol, games }: Versions): number[] => [
    protocol,
    ...ids.flatMap((id) => {
      const game = games.find((one) => one.id === id);
      return [game?.rules ?? -1, game?.bot ?? -1];
    }),
  ];
  const order = compareNumbers(numbers(own), numbers(theirs));
  return order === 0 ? undefined : order < 0 ? 'self-outdated' : 'room-outdated';
}
