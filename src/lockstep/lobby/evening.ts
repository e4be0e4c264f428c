import * as v from 'valibot';
import { countSchema, integerSchema, listSchema } from '../frame.ts';
import { MAX_SEATS } from '../limits.ts';
import { demand } from '../refusal.ts';
import type { Simulation } from '../simulation.ts';
import { cleanNameSchema } from './text.ts';

/** From first place down, whatever the game and the number of seats. The rest get one. */
const POINTS_BY_PLACE = [10, 7, 5, 3, 2];
const MAX_STANDINGS = 64;
export const MAX_PAST_WINNERS = 20;

/** Kept by name, so it outlasts a seat, a reload and a change of device. */
export interface EveningStanding {
  name: string;
  points: number;
  wins: number;
  /** The points from the last match. */
  gained: number;
}

/** The matches of one sitting, of whichever games. */
export interface Evening {
  /** Best first: by points, then by wins. */
  standings: EveningStanding[];
  matches: number;
  /** It stays on show until the next match begins another. */
  ended: boolean;
}

export interface PastWinner {
  /** Several, if they tied. */
  names: string[];
  points: number;
  /** In milliseconds since 1970. */
  endedAt: number;
}

export function newEvening(): Evening {
  return { standings: [], matches: 0, ended: false };
}

function scoresOf({ game, state, settings, seats }: Simulation): number[] {
  return game.scores(state, settings).slice(0, seats.length);
}

/** Who won. In a match that was ended early it is whoever leads, unless all are level. */
export function winnersOf(simulation: Simulation): number[] {
  if (simulation.outcome) return simulation.outcome.winners;
  const scores = scoresOf(simulation);
  const leaders = [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));
  return leaders.length < scores.length ? leaders : [];
}

/** Each seat's place, from 1: the winners, then the rest by score. Equals share a place. */
export function placesOf(simulation: Simulation): number[] {
  const winners = winnersOf(simulation);
  const scores = scoresOf(simulation).map((score, seat) => (winners.includes(seat) ? Infinity : score));
  return scores.map((score) => 1 + scores.filter((other) => other > score).length);
}

function compareStandings(a: EveningStanding, b: EveningStanding): number {
  return b.points - a.points || b.wins - a.wins;
}

/** From 1. Equals share a place. */
export function eveningPlace({ standings }: Evening, standing: EveningStanding): number {
  return 1 + standings.filter((other) => compareStandings(other, standing) < 0).length;
}

function credit(evening: Evening, earned: EveningStanding): void {
  const standing = evening.standings.find(({ name }) => name === earned.name);
  if (standing)
    for (const figure of ['points', 'wins', 'gained'] as const) standing[figure] += earned[figure];
  else evening.standings.push(earned);
  evening.standings.sort(compareStandings);
}

/** `names` are those of the match's seats. A match alone, or one given up while all are level, earns nothing. */
export function scoreMatch(evening: Evening, simulation: Simulation, names: readonly string[]): void {
  const winners = winnersOf(simulation);
  for (const standing of evening.standings) standing.gained = 0;
  if (winners.length === 0 && (names.length < 2 || !simulation.outcome)) return;
  evening.matches++;
  const places = placesOf(simulation);
  names.forEach((name, seat) => {
    // Someone who left and came back on another device has two seats, and only the better counts.
    const seatsOfName = [...names.keys()].filter((other) => names[other] === name);
    if (seatsOfName.sort((a, b) => places[a] - places[b])[0] !== seat) return;
    const points = names.length < 2 ? 0 : (POINTS_BY_PLACE[places[seat] - 1] ?? 1);
    credit(evening, { name, points, wins: Number(winners.includes(seat)), gained: points });
  });
  evening.standings.splice(MAX_STANDINGS);
}

/** Points go with their player. One who takes back the name that they left under adds those to theirs. */
export function renameStanding(evening: Evening, from: string, to: string): void {
  const index = evening.standings.findIndex(({ name }) => name === from);
  if (index >= 0 && from !== to) credit(evening, { ...evening.standings.splice(index, 1)[0], name: to });
}

export function endEvening(room: { evening: Evening; pastWinners: PastWinner[] }, endedAt: number): void {
  const { evening } = room;
  if (evening.ended) return;
  const points = evening.standings[0]?.points;
  demand(points, 'Nobody has any points yet: play a match with two or more first.');
  demand(v.is(timeSchema, endedAt), 'An evening ends at a time in milliseconds since 1970.');
  const names = evening.standings.filter((one) => eveningPlace(evening, one) === 1).map(({ name }) => name);
  const winner = { names: names.slice(0, MAX_SEATS), points, endedAt };
  room.pastWinners = [...room.pastWinners, winner].slice(-MAX_PAST_WINNERS);
  evening.ended = true;
}

/** Up to the last that a Date can hold. */
const timeSchema = integerSchema(0, 8.64e15);

export const eveningSchema: v.GenericSchema<Evening> = v.object({
  standings: listSchema(
    v.object({ name: cleanNameSchema, points: countSchema, wins: countSchema, gained: countSchema }),
    MAX_STANDINGS,
  ),
  matches: countSchema,
  ended: v.boolean(),
});

export const pastWinnersSchema: v.GenericSchema<PastWinner[]> = listSchema(
  v.object({ names: listSchema(cleanNameSchema, MAX_SEATS), points: countSchema, endedAt: timeSchema }),
  MAX_PAST_WINNERS,
);
