// The best game of each day that was played in this browser, and the streak that they make.
import * as v from 'valibot';
import { FRAME_MS } from '../../lockstep/limits.ts';
import { Recording } from '../../lockstep/log.ts';
import { makeReplay } from '../../lockstep/replay/file.ts';
import { RecordStore } from '../record-store.ts';
import { DAY_MS } from '../scores/dates.ts';
import { pointsOf } from '../scores/score.ts';
import { dayAt, dayOf } from './day.ts';

/** A game that was begun before midnight counts for that day: this covers its countdown and a reload. */
const GRACE_MS = 60_000;

const bestSchema = v.object({ points: v.number(), replay: v.string() });
export type DailyBest = v.InferOutput<typeof bestSchema>;

/** By day. */
const bests = new RecordStore('daily', 1, bestSchema);

/** Whether one person played it from the start. Taking the seat is itself an event of frame 1. */
export function isOneGo({ setup, log }: Recording): boolean {
  const changesHands = log
    .eventfulFrames()
    .some(([frame, events]) =>
      events.some((event) => event.kind === 'seat' && (frame > 1 || event.holder.bot)),
    );
  return !changesHands && (!setup.seats[0].bot || log.eventsAt(1).some(({ kind }) => kind === 'seat'));
}

/** A game of one go under another name. Names are in no hash, so it can be chosen after the game. */
export function signedBy({ game, setup, log }: Recording, name: string): Recording {
  const signed = new Recording(game, { ...setup, seats: [{ name, owner: '' }] });
  for (let frame = 1; frame <= log.length; frame++) {
    const { inputs, events } = log.frameAt(frame);
    signed.advance({ inputs, events: events.filter(({ kind }) => kind !== 'seat') });
  }
  return signed;
}

/** Keeps a finished game if it is its day's best. False if it does not count: an old day's, or not one go. */
export async function keepDaily(recording: Recording, nowMs: number): Promise<boolean> {
  const day = dayOf(recording);
  const beganMs = nowMs - recording.log.length * FRAME_MS - GRACE_MS;
  if (!day || ![dayAt(nowMs), dayAt(beganMs)].includes(day) || !isOneGo(recording)) return false;
  const points = pointsOf(recording);
  const best = await bests.get(day);
  if (!best || points > best.points) await bests.put([[day, { points, replay: makeReplay(recording) }]]);
  return true;
}

export function bestOf(day: string): Promise<DailyBest | undefined> {
  return bests.get(day);
}

/** The days in a row up to today. Until today's game is played, those up to yesterday. */
export async function streakAt(nowMs: number): Promise<number> {
  const days = await bests.all();
  const lastMs = days.has(dayAt(nowMs)) ? nowMs : nowMs - DAY_MS;
  let streak = 0;
  while (days.has(dayAt(lastMs - streak * DAY_MS))) streak++;
  return streak;
}
