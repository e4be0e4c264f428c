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
import type { PeerId } from '../peer-id.ts';
import type { MatchPlan } from '../match/types.ts';
import { demand } from '../refusal.ts';
import { eveningSchema, pastWinnersSchema, type Evening, type PastWinner } from './evening.ts';
import { lineSchema, MAX_CHAT_LENGTH } from './text.ts';

export const MAX_MEMBERS = MAX_PLAYING_PEERS + MAX_SPECTATORS;
/** The whole room travels on every change, so it remembers only so much. The oldest entry goes first. */
export const MAX_CHAT_LINES = 30;
export const MAX_ABSENTEES = MAX_MEMBERS;
export const MAX_REMOVED = 128;
const MAX_QUEUE = MAX_MEMBERS * MAX_SEATS_PER_PEER + MAX_SEATS;

export interface Member {
  address: PeerId;
  name: string;
  ready: boolean;
  /** Such a member is given a seat, or a place in the queue. */
  wantsSeat: boolean;
  /** Another page of the same person, until it answers (this is a duplicate) or goes (this is a reload). */
  copyOf?: PeerId;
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
  /** For each seat of the plan, the room's seat that plays it. */
  seatIds: number[];
  over: boolean;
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
  return match?.over ? undefined : match;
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

export const addressSchema = v.pipe(v.string(), v.regex(/^\w{1,32}\.\w{1,16}$/));
export const countSchema = integerSchema(0, Number.MAX_SAFE_INTEGER);
export const idSchema = v.pipe(v.string(), v.maxLength(64));
export const uint32Schema = integerSchema(0, 0xffffffff);
export const botSchema = v.optional(v.picklist(BOT_LEVELS));
const nameSchema = lineSchema(MAX_NAME_LENGTH);
const settingValueSchema = v.union([v.number(), idSchema, v.boolean()]);

const memberSchema = v.object({
  address: addressSchema,
  name: nameSchema,
  ready: v.boolean(),
  wantsSeat: v.boolean(),
  copyOf: v.optional(addressSchema),
});

export const seatSchema = v.object({
  id: countSchema,
  name: nameSchema,
  turn: countSchema,
  member: v.optional(addressSchema),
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
      address: addressSchema,
      seats: listSchema(integerSchema(0, MAX_SEATS - 1), MAX_SEATS_PER_PEER),
    }),
    MAX_PLAYING_PEERS,
  ),
});

export const roomStateSchema: v.GenericSchema<RoomState> = v.object({
  term: countSchema,
  termOwner: addressSchema,
  revision: countSchema,
  leader: addressSchema,
  game: idSchema,
  rules: countSchema,
  settings: v.record(idSchema, settingValueSchema),
  members: listSchema(memberSchema, MAX_MEMBERS),
  seats: listSchema(seatSchema, MAX_SEATS),
  queue: listSchema(seatSchema, MAX_QUEUE),
  evening: eveningSchema,
  pastWinners: pastWinnersSchema,
  absentees: listSchema(
    v.object({
      member: memberSchema,
      seats: listSchema(seatSchema, MAX_SEATS_PER_PEER),
      heldIn: v.optional(uint32Schema),
    }),
    MAX_ABSENTEES,
  ),
  removed: listSchema(addressSchema, MAX_REMOVED),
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
      over: v.boolean(),
      stopped: v.optional(v.literal(true)),
      resuming: v.optional(v.literal(true)),
    }),
  ),
});
