import type { Recording } from '../../lockstep/log.ts';
import { loaded } from '../notices.ts';
import { dayOf } from './day.ts';

/** If a match is a daily game, fetches its ghost and its part of the result screen. */
export async function loadDaily(recording: Recording): Promise<void> {
  if (dayOf(recording)) (await loaded(import('./daily.ts')))?.showGhost(recording);
}
