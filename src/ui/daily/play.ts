import * as v from 'valibot';
import { findGame } from '../../lockstep/catalog.ts';
import { Recording } from '../../lockstep/log.ts';
import { ghosts } from '../board/ghosts.ts';
import { games } from '../catalog.ts';
import { emit } from '../events.ts';
import { playerName, preference } from '../preferences.ts';
import { makeReplay, recordingOf } from '../session/resume.ts';
import { stored } from '../storage.ts';
import { DAILY, seedOf } from './day.ts';
import { SnakeGhost } from './ghost.ts';

/** The replay that this tab's daily game is a race against, or none. Stored, so that a reload keeps the ghost. */
const rivalReplay = preference(stored('rival', 1, v.string(), 'sessionStorage'), '');

/** Starts a day's game, as a match that is played on from an empty recording. */
export function playDaily(from: Element, day: string, rival?: Recording): void {
  const game = findGame(games, DAILY.game, DAILY.rules)!;
  const settings = game.checkSettings(DAILY.settings);
  const seats = [{ name: playerName.value || 'Player 1', owner: '' }];
  rivalReplay.value = rival ? makeReplay(rival) : '';
  emit(from, 'play-from', {
    recording: new Recording(game, { settings, seed: seedOf(day), seats }),
    seat: 0,
  });
}

/** The game that this daily game is a race against. */
export function rivalOf({ setup }: Recording): Recording | undefined {
  const rival = rivalReplay.value ? recordingOf(rivalReplay.value) : undefined;
  return rival?.setup.seed === setup.seed ? rival : undefined;
}

/** Puts the rival's snake on the board of a running daily game. */
export function showGhost(recording: Recording): void {
  const rival = rivalOf(recording);
  if (rival) ghosts.set(recording.simulation.settings, new SnakeGhost(rival));
}
