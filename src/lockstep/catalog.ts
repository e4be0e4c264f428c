import type { Game } from './game.ts';

/** The game at the given rules version, or at its newest. */
export function findGame(games: readonly Game[], id: string, rules?: number): Game | undefined {
  const versions = games.filter((game) => game.id === id && (rules === undefined || game.rules === rules));
  return versions.sort((a, b) => b.rules - a.rules)[0];
}

/** Each game once, at its newest rules: what a new match is played by. */
export function newestGames(games: readonly Game[]): Game[] {
  return games.filter((game) => findGame(games, game.id) === game);
}
