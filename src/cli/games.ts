import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import type { Game } from '../lockstep/game.ts';
import { Failure, messageOf } from './failure.ts';

export interface GameModuleOptions {
  gameModule?: string;
}

export function gameModuleOption(): Option {
  return new Option('--game-module <file>', 'also load the games that this JavaScript module exports');
}

const GAME_METHODS = ['checkSettings', 'seatLimit', 'start', 'step', 'scores', 'outcome', 'bot'] as const;

function looksLikeGame(value: unknown): value is Game {
  return typeof value === 'object' && value !== null && 'id' in value && 'step' in value;
}

async function importGames(file: string): Promise<Game[]> {
  const module = await import(pathToFileURL(resolve(file)).href).catch((error: unknown) => {
    throw new Failure(`The game module ${file} cannot be loaded: ${messageOf(error).split('\n')[0]}`);
  });
  const games = Object.values(module).flat().filter(looksLikeGame);
  if (games.length === 0) throw new Failure(`${file} exports no game; export a Game, or a list of them.`);
  for (const game of games) {
    const lacking: string[] = GAME_METHODS.filter((name) => typeof game[name] !== 'function');
    if (!Number.isInteger(game.rules)) lacking.push('a whole number as its rules');
    if (!game.settingSpecs) lacking.push('settingSpecs');
    if (lacking.length > 0)
      throw new Failure(`The game "${game.id}" in ${file} needs ${lacking.join(', ')}.`);
  }
  return games;
}

/** The built-in games, after those of the module, which so take the place of any with the same id and rules. */
export async function loadGames({ gameModule }: GameModuleOptions): Promise<Game[]> {
  const { games } = await import('../sim/games.ts');
  return [...(gameModule === undefined ? [] : await importGames(gameModule)), ...games];
}
