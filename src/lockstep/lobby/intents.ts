import * as v from 'valibot';
import type { Game } from '../game.ts';
import { MAX_SEATS_PER_PEER } from '../limits.ts';
import type { PeerId } from '../peer-id.ts';
import { admit, confirmPresence, depart, expel } from './membership.ts';
import { addSeat, checkedSettings, numberedName, seatLimit, seatsForPeople } from './seating.ts';
import {
  botSchema,
  countSchema,
  findMember,
  gameOf,
  MAX_CHAT_LINES,
  runningMatch,
  seatsOf,
  type Member,
  type RoomState,
  type Seat,
} from './state.ts';
import { cleanLine, cleanName, MAX_CHAT_LENGTH } from './text.ts';

const textSchema = v.pipe(v.string(), v.maxLength(MAX_CHAT_LENGTH));

/** All that a peer can ask of the leader. The leader's own intents never travel. */
export const requestSchema = v.variant('kind', [
  v.object({ kind: v.literal('join'), name: textSchema, wantsSeat: v.boolean() }),
  v.object({ kind: v.literal('still-here') }),
  v.object({ kind: v.literal('leave') }),
  v.object({ kind: v.literal('rename'), name: textSchema }),
  v.object({ kind: v.literal('ready'), ready: v.boolean() }),
  v.object({ kind: v.literal('chat'), text: textSchema }),
  v.object({ kind: v.literal('add-seat'), name: v.optional(textSchema), bot: botSchema }),
  v.object({ kind: v.literal('change-seat'), id: countSchema, name: v.optional(textSchema), bot: botSchema }),
  v.object({ kind: v.literal('remove-seat'), id: countSchema }),
]);

export type Request = v.InferOutput<typeof requestSchema>;

export type LeaderIntent =
  | { kind: 'choose-game'; game: string; settings?: Record<string, unknown> }
  | { kind: 'change-settings'; settings: Record<string, unknown> }
  | { kind: 'back-to-lobby' }
  | { kind: 'remove-member'; address: PeerId }
  | { kind: 'lock'; locked: boolean };

export type RoomIntent = Request | LeaderIntent;

function demand(condition: unknown, refusal: string): asserts condition {
  if (!condition) throw new RangeError(refusal);
}

export function demandLeader(state: RoomState, from: PeerId): void {
  const { name } = findMember(state, state.leader)!;
  demand(from === state.leader, `Only the host can do that: ask ${name}.`);
}

function demandNoMatch(state: RoomState): void {
  demand(!runningMatch(state), 'That cannot change during a match: wait for its end.');
}

/** Changes `state` in place, or throws a RangeError that tells the sender why not. */
export function applyIntent(
  state: RoomState,
  games: readonly Game[],
  from: PeerId,
  intent: RoomIntent,
): void {
  const game = gameOf(games, state.game);
  if (intent.kind === 'join') return admit(state, game, { ...intent, address: from });
  if (intent.kind === 'leave') return depart(state, game, from);
  const member = findMember(state, from);
  demand(member, 'You are not in the room just now: wait for the connection to come back.');
  switch (intent.kind) {
    case 'still-here':
      return confirmPresence(state, from);
    case 'rename':
      return rename(state, member, intent.name);
    case 'ready':
      member.ready = intent.ready;
      return;
    case 'chat':
      return say(state, member, intent.text);
    case 'add-seat':
      return intent.bot
        ? addComputer(state, game, member, intent)
        : addPlayer(state, game, member, intent.name);
    case 'change-seat':
      return changeSeat(state, ownSeat(state, from, intent.id), intent);
    case 'remove-seat':
      return removeSeat(state, ownSeat(state, from, intent.id));
    default:
      demandLeader(state, from);
      return lead(state, games, intent);
  }
}

function lead(state: RoomState, games: readonly Game[], intent: LeaderIntent): void {
  switch (intent.kind) {
    case 'choose-game':
      demandNoMatch(state);
      state.settings = checkedSettings(gameOf(games, intent.game), intent.settings ?? {});
      if (intent.game !== state.game) for (const seat of state.seats) seat.wins = 0;
      state.game = intent.game;
      delete state.match;
      return;
    case 'change-settings': {
      demandNoMatch(state);
      const settings = { ...state.settings, ...intent.settings };
      state.settings = checkedSettings(gameOf(games, state.game), settings, state.seats.length);
      return;
    }
    case 'back-to-lobby':
      delete state.match;
      return;
    case 'remove-member':
      demand(intent.address !== state.leader, 'You cannot remove yourself: leave the room instead.');
      return expel(state, intent.address);
    case 'lock':
      state.locked = intent.locked;
  }
}

function nameFrom(text: string): string {
  const name = cleanName(text);
  demand(name, 'A name cannot be blank: type at least one character.');
  return name;
}

/** A member and its first seat go by one name. */
function rename(state: RoomState, member: Member, text: string): void {
  member.name = nameFrom(text);
  const [first] = seatsOf(state, member.address);
  if (first) first.name = member.name;
}

function say(state: RoomState, { name }: Member, typed: string): void {
  demand(typed.length <= MAX_CHAT_LENGTH, `A message holds ${MAX_CHAT_LENGTH} characters: shorten it.`);
  const text = cleanLine(typed);
  if (text) state.chat = [...state.chat, { id: state.nextId++, name, text }].slice(-MAX_CHAT_LINES);
}

const ALL_SEATS_TAKEN = 'Every seat is taken: wait for one to come free, or choose a board with more.';

function addPlayer(state: RoomState, game: Game, member: Member, typed = ''): void {
  const held = seatsOf(state, member.address).length;
  demand(held < MAX_SEATS_PER_PEER, `One device holds ${MAX_SEATS_PER_PEER} seats: join from another.`);
  demand(seatsForPeople(state, game) > 0, ALL_SEATS_TAKEN);
  const name = cleanName(typed) || (held === 0 ? member.name : numberedName(state, 'Player', 2));
  member.wantsSeat = true;
  addSeat(state, { name, member: member.address });
}

function addComputer(state: RoomState, game: Game, member: Member, { name = '', bot }: Partial<Seat>): void {
  demandLeader(state, member.address);
  demand(state.seats.length < seatLimit(game, state.settings), ALL_SEATS_TAKEN);
  // One more means one more: the fillers that are there now stay.
  for (const seat of state.seats) delete seat.filler;
  addSeat(state, { name: cleanName(name) || numberedName(state, 'Computer'), bot });
}

/** The leader may treat every seat as its own. */
function ownSeat(state: RoomState, from: PeerId, id: number): Seat {
  const seat = state.seats.find((one) => one.id === id);
  demand(seat, 'That seat has gone: choose another.');
  if (seat.member !== from) demandLeader(state, from);
  return seat;
}

function changeSeat(state: RoomState, seat: Seat, { name, bot }: Partial<Seat>): void {
  demand(!bot || seat.bot, 'A person holds that seat: add a computer seat instead.');
  if (bot) seat.bot = bot;
  if (name === undefined) return;
  seat.name = nameFrom(name);
  if (seat.member && seatsOf(state, seat.member)[0] === seat)
    findMember(state, seat.member)!.name = seat.name;
}

function removeSeat(state: RoomState, seat: Seat): void {
  demandNoMatch(state);
  demand(!seat.filler, 'The game needs that seat: it goes to the next person who joins.');
  state.seats.splice(state.seats.indexOf(seat), 1);
  if (seat.member) findMember(state, seat.member)!.wantsSeat = seatsOf(state, seat.member).length > 0;
}
