import type { Game } from '../game.ts';
import { MAX_SPECTATORS } from '../limits.ts';
import { samePerson, type PeerId } from '../peer-id.ts';
import { newEvening } from './evening.ts';
import { numberedName } from './names.ts';
import { arrangeSeats, checkedSettings, seatLimit } from './seating.ts';
import {
  allSeatsOf,
  findMember,
  MAX_ABSENTEES,
  MAX_PEERS,
  MAX_REMOVED,
  peersOf,
  runningMatch,
  seatsOf,
  type Member,
  type RoomState,
} from './state.ts';
import { cleanName } from './text.ts';

export const BARRIERS = ['removed', 'locked', 'room-full'] as const;
export type Barrier = (typeof BARRIERS)[number];

export interface Newcomer {
  address: PeerId;
  name: string;
  wantsSeat: boolean;
}

/** Throws a RangeError for bad settings. */
export function openRoom(game: Game, settings: Record<string, unknown>, host: Newcomer): RoomState {
  const state: RoomState = {
    term: 0,
    termOwner: host.address,
    revision: 0,
    leader: host.address,
    reached: [1, 1],
    played: {},
    apartFrom: [],
    hostIdle: false,
    game: game.id,
    rules: game.rules,
    settings: checkedSettings(game, settings),
    members: [],
    seats: [],
    queue: [],
    evening: newEvening(),
    pastWinners: [],
    absentees: [],
    removed: [],
    locked: false,
    chat: [],
    nextId: 0,
    matchesStarted: 0,
  };
  admit(state, game, host);
  arrangeSeats(state, game);
  return state;
}

/** Why this peer may not come in. Every member can tell from its own copy. */
export function barrierTo(state: RoomState, game: Game, address: PeerId): Barrier | undefined {
  if (findMember(state, address)) return undefined;
  if (state.removed.includes(address)) return 'removed';
  // Removing a duplicated tab does not shut out the person who is still here in the first one.
  const known = [...state.members, ...state.absentees.map(({ member }) => member)];
  if (!known.some((member) => samePerson(member.address, address))) {
    if (state.removed.some((removed) => samePerson(removed, address))) return 'removed';
    if (state.locked) return 'locked';
    if (state.members.length >= seatLimit(game, state.settings) + MAX_SPECTATORS) return 'room-full';
  }
  return state.members.length >= MAX_PEERS ? 'room-full' : undefined;
}

export function admit(state: RoomState, game: Game, { address, name, wantsSeat }: Newcomer): void {
  if (findMember(state, address) || barrierTo(state, game, address)) return;
  const member: Member = {
    address,
    name: cleanName(name) || numberedName(state, 'Player'),
    ready: false,
    wantsSeat,
    slot: [...Array(MAX_PEERS).keys()].find((free) => state.members.every(({ slot }) => slot !== free))!,
  };
  const twin = state.members.findLast((other) => samePerson(other.address, address));
  state.members.push(member);
  if (!restore(state, member) && twin) member.copyOf = twin.address;
}

/** Restores the name and seats that this peer id, or else this person, had on leaving. */
function restore(state: RoomState, member: Member): boolean {
  const absentee =
    state.absentees.find((one) => one.member.address === member.address) ??
    state.absentees.findLast((one) => samePerson(one.member.address, member.address));
  if (!absentee) return false;
  state.absentees.splice(state.absentees.indexOf(absentee), 1);
  member.name = absentee.member.name;
  member.wantsSeat = absentee.member.wantsSeat;
  if (absentee.lost && absentee.member.address !== member.address) member.replacesLost = true;
  state.queue.push(...absentee.seats.map((seat) => ({ ...seat, member: member.address })));
  return true;
}

/** The member at `address` has answered, so its copies are duplicated tabs and count as new members. */
export function confirmPresence(state: RoomState, address: PeerId): void {
  for (const member of state.members) if (member.copyOf === address) delete member.copyOf;
}

function removeMember(state: RoomState, address: PeerId): void {
  state.members = state.members.filter((member) => member.address !== address);
  state.seats = state.seats.filter((seat) => seat.member !== address);
  confirmPresence(state, address);
}

export function depart(state: RoomState, address: PeerId, lost?: true): void {
  const member = findMember(state, address);
  if (!member) return;
  const reload = state.members.find(({ copyOf }) => copyOf === address);
  if (member.copyOf) {
    // A page that was reloaded twice: the newest still waits for the oldest to answer or go.
    if (reload) reload.copyOf = member.copyOf;
    return removeMember(state, address);
  }
  const heldIn = seatsOf(state, address).length > 0 ? runningMatch(state)?.plan.id : undefined;
  const absentee = { member, seats: allSeatsOf(state, address), heldIn, lost };
  state.absentees = [...state.absentees, absentee].slice(-MAX_ABSENTEES);
  removeMember(state, address);
  if (reload) restore(state, reload);
}

export function expel(state: RoomState, address: PeerId): void {
  removeMember(state, address);
  state.absentees = state.absentees.filter(({ member }) => !samePerson(member.address, address));
  state.removed = [...state.removed, address].slice(-MAX_REMOVED);
}

/** Who leads after the leader, in order: those who play, then those who watch. */
export function successors(state: RoomState): PeerId[] {
  const others = peersOf(state).filter((address) => address !== state.leader);
  const watches = (address: PeerId): number => Number(seatsOf(state, address).length === 0);
  return others.sort((a, b) => watches(a) - watches(b));
}
