import { findGame } from '../../lockstep/catalog.ts';
import { Recording } from '../../lockstep/log.ts';
import { ghosts } from '../board/ghosts.ts';
import { games } from '../catalog.ts';
import { emit } from '../events.ts';
import { playerName } from '../preferences.ts';
import { DAILY, seedOf } from './day.ts';
import { SnakeGhost } from './ghost.ts';

/** Starts a day's game, as a match that is played on from an empty recording. */
export function playDaily(from: Element, day: string, rival?: Recording): void {
  const game = findGame(games, DAILY.game, DAILY.rules)!;
  const settings = game.checkSettings(DAILY.settings);
  const seats = [{ name: playerName.value || 'Player 1', owner: '' }];
  if (rival) ghosts.set(settings, new SnakeGhost(rival));
  emit(from, 'play-from', {
    recording: new Recording(game, { settings, seed: seedOf(day), seats }),
    seat: 0,
  });
}

/** The game that this one was a race against. */
export function rivalOf({ simulation }: Recording): Recording | undefined {
  return (ghosts.get(simulation.settings) as SnakeGhost | undefined)?.recording;
}

export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
}
