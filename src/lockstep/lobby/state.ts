import * as v from 'valibot';
import { findGame } from '../catalog.ts';
import { BOT_LEVELS, integerSchema, listSchema, seatHolderSchema } from '../frame.ts';
import type { BotLevel, Game, SettingValue } from '../game.ts';
import {
  MAX_NAME_LENGTH,
  MAX_PLAYING_PEERS,
  MAX_SEATS,
  MAX_SEATS_PER_PEER,
  MAX_SPECTATORS,
} from '../limits.ts';
import { peerIdSchema, type PeerId } from '../peer-id.ts';
import { frameSchema, scheduleSchema, uint32Schema, type Schedule } from '../match/schedule.ts';
import type { MatchPlan } from '../match/types.ts';
import { demand } from '../refusal.ts';
import { eveningSchema, pastWinnersSchema, type Evening, type PastWinner } from './evening.ts';
import { lineSchema, MAX_CHAT_LENGTH } from './text.ts';

export const MAX_MEMBERS = MAX_PLAYING_PEERS + MAX_SPECTATORS;
/** A full room still takes a reloaded page, whose last incarnation has yet to be found gone. */
export const MAX_PEERS = MAX_MEMBERS + 8;
/** The lists below are capped, as a newcomer is sent the whole room. The oldest entry goes first. */
export const MAX_CHAT_LINES = 30;
export const MAX_ABSENTEES = MAX_MEMBERS;
export const MAX_REMOVED = 128;
export const MAX_PLAYED = 2 * MAX_MEMBERS;
const MAX_QUEUE = MAX_PEERS * MAX_SEATS_PER_PEER + MAX_SEATS;

export interface Member {
  address: PeerId;
  name: string;
  ready: boolean;
  /** Such a member is given a seat, or a place in the queue. */
  wantsSeat: boolean;
  /** The lowest number that was free when it joined. It spreads spectators over the players. */
  slot: number;
  /**
   * An earlier page of the same person. If it answers, this is a duplicated tab; if it is evicted, a reload.
   */
  copyOf?: PeerId;
  /** It has the seats of an earlier page that was lost, and that may be playing on in another part of the room. */
  replacesLost?: true;
}

export interface Seat {
  id: number;
  name: string;
  /** Its place in the line for seats, lowest first. It is 0 until the seat plays while others wait. */
  turn: number;
  member?: PeerId;
  /** Which of its device's sets of controls steers it. The seat with set 0 is the member's own. */
  controls?: number;
  /** The position among the seats that its player chose. Games colour their seats by position. */
  colour?: number;
  /** It stays in the queue even when there is room. */
  sitsOut?: true;
  bot?: BotLevel;
  /** A computer seat that is only there because the game takes no fewer. */
  filler?: true;
}

/** What someone who has left gets back on returning. */
export interface Absentee {
  member: Member;
  seats: Seat[];
  /** The match that they left; their seats are held for as long as it runs. */
  heldIn?: number;
  /** They went without a goodbye, and so may be playing on in another part of the room. */
  lost?: true;
}

export interface ChatLine {
  id: number;
  name: string;
  text: string;
}

export interface RoomMatch {
  game: string;
  rules: number;
  plan: MatchPlan;
  /** For each seat of the match, the room's seat that plays it. */
  seatIds: number[];
  schedule: Schedule;
  /** What the host wants. A round then puts it in the schedule. */
  paused: boolean;
  /** The log that the result was taken from. */
  final?: { frame: number; hash: number };
  /** The host has ended it early. It is over as soon as it has paused. */
  stopped?: true;
  /** It is paused, and the players are being counted back in. */
  resuming?: true;
}

export interface RoomState {
  /** How often a leader was lost and replaced. A leader that hands over keeps the term. */
  term: number;
  /** Who began this term: after a split, two terms can have one number. */
  termOwner: PeerId;
  revision: number;
  leader: PeerId;
  /** How many the leader reaches, as [voters, members]. */
  reached: number[];
  /**
   * By person, the seconds played while someone was missing, less any that were lost with the log. They decide
   * between the parts of a split room.
   */
  played: Record<string, number>;
  /** Voters whom this part went on without, with neither a majority nor a witness. Its result is provisional. */
  apartFrom: PeerId[];
  hostIdle: boolean;
  /** The guest who takes the room from its idle host, unless the host objects in time. */
  takeoverBy?: PeerId;
  game: string;
  rules: number;
  /** Checked, and without `seats`. */
  settings: Record<string, SettingValue>;
  /** In the order that they joined. */
  members: Member[];
  /** Those who play the next match, in the match's order. */
  seats: Seat[];
  /** Those who do not, in the order that they will. */
  queue: Seat[];
  evening: Evening;
  /** Oldest first. */
  pastWinners: PastWinner[];
  absentees: Absentee[];
  removed: PeerId[];
  locked: boolean;
  chat: ChatLine[];
  /** For seats and chat lines. */
  nextId: number;
  matchesStarted: number;
  match?: RoomMatch;
}

export function findMember(state: RoomState, address: PeerId): Member | undefined {
  return state.members.find((member) => member.address === address);
}

export function allSeats({ seats, queue }: RoomState): Seat[] {
  return [...seats, ...queue];
}

/** A member's seats in the next match, in the order of their controls. */
export function seatsOf(state: RoomState, address: PeerId): Seat[] {
  return state.seats.filter(({ member }) => member === address).sort((a, b) => a.controls! - b.controls!);
}

/** A member's seats, those in the queue too. */
export function allSeatsOf(state: RoomState, address: PeerId): Seat[] {
  return allSeats(state).filter(({ member }) => member === address);
}

export function runningMatch({ match }: RoomState): RoomMatch | undefined {
  return match?.final ? undefined : match;
}

export function gameOf(games: readonly Game[], id: string, rules?: number): Game {
  const game = findGame(games, id, rules);
  const version = rules === undefined ? '' : ` with rules ${rules}`;
  demand(game, `There is no game ${JSON.stringify(id)}${version}; choose one from the list.`);
  return game;
}

/** The game of the next match, at the rules that the room chose. */
export function roomGame(games: readonly Game[], { game, rules }: RoomState): Game {
  return gameOf(games, game, rules);
}

export const countSchema = integerSchema(0, Number.MAX_SAFE_INTEGER);
export const idSchema = v.pipe(v.string(), v.maxLength(64));
export const botSchema = v.optional(v.picklist(BOT_LEVELS));
const nameSchema = lineSchema(MAX_NAME_LENGTH);
const settingValueSchema = v.union([v.number(), idSchema, v.boolean()]);

const memberSchema = v.object({
  address: peerIdSchema,
  name: nameSchema,
  ready: v.boolean(),
  wantsSeat: v.boolean(),
  slot: integerSchema(0, MAX_PEERS),
  copyOf: v.optional(peerIdSchema),
  replacesLost: v.optional(v.literal(true)),
});

export const seatSchema = v.object({
  id: countSchema,
  name: nameSchema,
  turn: countSchema,
  member: v.optional(peerIdSchema),
  controls: v.optional(integerSchema(0, MAX_SEATS_PER_PEER - 1)),
  colour: v.optional(integerSchema(0, MAX_SEATS - 1)),
  sitsOut: v.optional(v.literal(true)),
  bot: botSchema,
  filler: v.optional(v.literal(true)),
});

const planSchema = v.object({
  id: uint32Schema,
  setup: v.object({
    settings: v.objectWithRest({ seats: integerSchema(1, MAX_SEATS) }, settingValueSchema),
    seed: v.pipe(v.number(), v.safeInteger()),
    seats: listSchema(seatHolderSchema, MAX_SEATS),
  }),
  founders: listSchema(
    v.object({
      address: peerIdSchema,
      seats: listSchema(integerSchema(0, MAX_SEATS - 1), MAX_SEATS_PER_PEER),
    }),
    MAX_PLAYING_PEERS,
  ),
});

export const playedSchema = v.pipe(
  v.record(idSchema, integerSchema(-(2 ** 31), 2 ** 31)),
  v.maxEntries(MAX_PLAYED),
);

export const roomStateSchema = v.object({
  term: countSchema,
  termOwner: peerIdSchema,
  revision: countSchema,
  leader: peerIdSchema,
  reached: v.pipe(listSchema(countSchema, 2), v.length(2)),
  played: playedSchema,
  apartFrom: listSchema(peerIdSchema, MAX_PEERS),
  hostIdle: v.boolean(),
  takeoverBy: v.optional(peerIdSchema),
  game: idSchema,
  rules: countSchema,
  settings: v.record(idSchema, settingValueSchema),
  members: listSchema(memberSchema, MAX_PEERS),
  seats: listSchema(seatSchema, MAX_SEATS),
  queue: listSchema(seatSchema, MAX_QUEUE),
  evening: eveningSchema,
  pastWinners: pastWinnersSchema,
  absentees: listSchema(
    v.object({
      member: memberSchema,
      seats: listSchema(seatSchema, MAX_SEATS_PER_PEER),
      heldIn: v.optional(uint32Schema),
      lost: v.optional(v.literal(true)),
    }),
    MAX_ABSENTEES,
  ),
  removed: listSchema(peerIdSchema, MAX_REMOVED),
  locked: v.boolean(),
  chat: listSchema(
    v.object({ id: countSchema, name: nameSchema, text: lineSchema(MAX_CHAT_LENGTH) }),
    MAX_CHAT_LINES,
  ),
  nextId: countSchema,
  matchesStarted: countSchema,
  match: v.optional(
    v.object({
      game: idSchema,
      rules: countSchema,
      plan: planSchema,
      seatIds: listSchema(countSchema, MAX_SEATS),
      schedule: scheduleSchema,
      paused: v.boolean(),
      final: v.optional(v.object({ frame: frameSchema, hash: integerSchema(-(2 ** 31), 2 ** 31 - 1) })),
      stopped: v.optional(v.literal(true)),
      resuming: v.optional(v.literal(true)),
    }),
  ),
}) satisfies v.GenericSchema<RoomState>;
