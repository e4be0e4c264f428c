import type { Game } from '../../lockstep/game.ts';
import { inputBitsOf } from '../../lockstep/input.ts';
import { Failure } from '../failure.ts';

const GAME_METHODS = ['checkSettings', 'seatLimit', 'start', 'step', 'scores', 'outcome', 'bot'] as const;

function looksLikeGame(value: unknown): value is Game {
  return typeof value === 'object' && value !== null && 'id' in value && 'step' in value;
}

/** The games that a module exports, alone or in lists. Throws if it has none, or one is incomplete. */
export function gamesOf(module: object, file: string): Game[] {
  const games = Object.values(module).flat().filter(looksLikeGame);
  if (games.length === 0) throw new Failure(`${file} exports no game; export a Game, or a list of them.`);
  for (const game of games) {
    const lacking: string[] = GAME_METHODS.filter((name) => typeof game[name] !== 'function');
    if (!Number.isInteger(game.rules)) lacking.push('a whole number as its rules');
    if (!game.settingSpecs) lacking.push('settingSpecs');
    if (lacking.length > 0)
      throw new Failure(`The game "${game.id}" in ${file} needs ${lacking.join(', ')}.`);
    inputBitsOf(game);
  }
  return games;
}
