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
import { lineSchema, MAX_CHAT_LENGTH } from './text.ts';

export const MAX_MEMBERS = MAX_PLAYING_PEERS + MAX_SPECTATORS;
/** The whole room travels on every change, so it remembers only so much. The oldest entry goes first. */
export const MAX_CHAT_LINES = 30;
export const MAX_ABSENTEES = MAX_MEMBERS;
export const MAX_REMOVED = 128;

export interface Member {
  address: PeerId;
  name: string;
  ready: boolean;
  /** Such a member is given the next seat that comes free. */
  wantsSeat: boolean;
  /** Another page of the same person, until it answers (this is a duplicate) or goes (this is a reload). */
  copyOf?: PeerId;
}

export interface Seat {
  id: number;
  name: string;
  wins: number;
  member?: PeerId;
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
  /** For each seat of the plan, the room's seat that its win goes to. */
  seatIds: number[];
  over: boolean;
}

export interface RoomState {
  /** How often a leader was lost and replaced. A leader that hands over keeps the term. */
  term: number;
  /** Who began this term: after a split, two terms can have one number. */
  termOwner: PeerId;
  revision: number;
  leader: PeerId;
  game: string;
  /** Checked, and without `seats`. */
  settings: Record<string, SettingValue>;
  /** In the order that they joined. */
  members: Member[];
  /** People, then computers. */
  seats: Seat[];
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

export function seatsOf(state: RoomState, address: PeerId): Seat[] {
  return state.seats.filter((seat) => seat.member === address);
}

export function runningMatch({ match }: RoomState): RoomMatch | undefined {
  return match?.over ? undefined : match;
}

export function gameOf(games: readonly Game[], id: string, rules?: number): Game {
  const game = findGame(games, id, rules);
  if (!game) throw new RangeError(`There is no game ${JSON.stringify(id)}; choose one from the list.`);
  return game;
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

const seatSchema = v.object({
  id: countSchema,
  name: nameSchema,
  wins: countSchema,
  member: v.optional(addressSchema),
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
  settings: v.record(idSchema, settingValueSchema),
  members: listSchema(memberSchema, MAX_MEMBERS),
  seats: listSchema(seatSchema, MAX_SEATS),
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
    }),
  ),
});
