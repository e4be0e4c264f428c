import { NO_EVENTS } from '../frame.ts';
import type { BotLevel, Game, Settings } from '../game.ts';
import { describeBadInput } from '../input.ts';
import { Recording } from '../log.ts';
import { RefusalError } from '../refusal.ts';
import { composeFrame, hasEnded } from '../simulation.ts';
import { describeThrow } from './fault.ts';

export interface BotMatch {
  settings: Settings;
  seed: number;
  level: BotLevel;
  /** Stops here if the match has not ended. */
  frames?: number;
}

/** The game threw `cause` while this frame was made. */
export class PlayError extends Error {
  constructor(
    readonly frame: number,
    cause: unknown,
  ) {
    super(describeThrow(frame, cause), { cause });
  }
}

/** A match with the computer in every seat. Throws a PlayError, or refuses a move outside the game's range. */
export function recordBots(game: Game, { settings, seed, level, frames = Infinity }: BotMatch): Recording {
  const seats = Array.from({ length: settings.seats }, (_, seat) => ({
    name: `Computer ${seat + 1}`,
    owner: '',
    bot: level,
  }));
  let frame = 0;
  const refuse = (seat: number, move: number): never => {
    throw new RefusalError(describeBadInput(game, `On frame ${frame} the bot of seat ${seat}`, move));
  };
  try {
    const recording = new Recording(game, { settings, seed, seats });
    const { simulation } = recording;
    while (frame++ < frames && !hasEnded(simulation))
      recording.advance(composeFrame(simulation, [], NO_EVENTS, refuse));
    return recording;
  } catch (error) {
    throw error instanceof RefusalError ? error : new PlayError(frame, error);
  }
}
