import type { BotLevel, Game, Settings } from '../game.ts';
import { Recording } from '../log.ts';
import { composeFrame, hasEnded } from '../simulation.ts';

export interface BotMatch {
  settings: Settings;
  seed: number;
  level: BotLevel;
  /** Stops here if the match has not ended. */
  frames?: number;
}

/** A match with the computer in every seat. */
export function recordBots(game: Game, { settings, seed, level, frames = Infinity }: BotMatch): Recording {
  const seats = Array.from({ length: settings.seats }, (_, seat) => ({
    name: `Computer ${seat + 1}`,
    owner: '',
    bot: level,
  }));
  const recording = new Recording(game, { settings, seed, seats });
  const { simulation } = recording;
  while (simulation.frame < frames && !hasEnded(simulation)) recording.advance(composeFrame(simulation, []));
  return recording;
}
