// A room lives only in its members' pages. What is kept here lets one of them open it again under its code.
import * as v from 'valibot';
import { MAX_PAST_WINNERS, type PastWinner } from '../../lockstep/lobby/evening.ts';
import { roomMemorySchema } from '../../lockstep/lobby/memory.ts';
import type { SessionView } from '../../lockstep/session/session-types.ts';
import { stored } from '../storage.ts';

const MAX_RECENT_ROOMS = 8;
/** After a longer break, the next match belongs to another evening. */
const EVENING_BREAK_MS = 6 * 3600_000;
/** Longer than a reload takes. A tab that is restored later may find that others have opened the room. */
const RELOAD_MS = 30_000;

const keptRoomSchema = v.object({
  code: v.string(),
  game: v.string(),
  rules: v.number(),
  settings: v.record(v.string(), v.unknown()),
  memory: roomMemorySchema,
  /** The other people who were there. */
  company: v.array(v.string()),
  seenAt: v.number(),
});

const tabRoomSchema = v.object({
  ...keptRoomSchema.entries,
  /** Set as the page closes with nobody else in the room, so a duplicated tab never finds it. */
  endedWithPage: v.optional(v.boolean()),
  /** A guest's page closed in a match, which only the host's page can bring back. */
  hostHasMatch: v.optional(v.boolean()),
  match: v.optional(v.object({ id: v.number(), replay: v.string() })),
});

export type KeptRoom = v.InferOutput<typeof tabRoomSchema>;

const tabRoom = stored('room', 2, v.nullable(tabRoomSchema), 'sessionStorage');
const rooms = stored('rooms', 1, v.array(keptRoomSchema));

export function describeRoom({ code, self, room }: SessionView): Omit<KeptRoom, 'seenAt'> {
  const { game, settings, seats, queue, members, evening, pastWinners } = room!;
  const everyone = [...seats, ...queue].sort((a, b) => a.id - b.id);
  const own = everyone.filter(({ member, bot }) => bot || member === self);
  const company = [
    ...members.filter(({ address }) => address !== self),
    ...own.filter((seat) => seat.controls),
  ];
  const memory = { seats: own, evening, pastWinners };
  return {
    code,
    game: game.id,
    rules: game.rules,
    settings,
    memory,
    company: company.map(({ name }) => name),
  };
}

/** Newest first. */
export function recentRooms(): KeptRoom[] {
  return rooms.read() ?? [];
}

export function forgetRecentRoom(code: string): void {
  rooms.write(recentRooms().filter((room) => room.code !== code));
}

export function forgetTabRoom(): void {
  tabRoom.write(null);
}

/** Whoever opened the room may have missed an evening that this browser saw. */
function mergeWinners(a: PastWinner[] = [], b: PastWinner[] = []): PastWinner[] {
  const byTime = new Map([...a, ...b].map((winner) => [winner.endedAt, winner]));
  return [...byTime.values()].sort((x, y) => x.endedAt - y.endedAt).slice(-MAX_PAST_WINNERS);
}

/** For this tab and, once anyone else has been in the room, among the recent rooms. */
export function keepRoom(described: Omit<KeptRoom, 'seenAt'>): void {
  const room = { ...described, seenAt: Date.now() };
  // A match too long for the storage must not cost the room as well.
  if (!tabRoom.write(room)) tabRoom.write({ ...room, match: undefined });
  const all = recentRooms();
  const known = all.find(({ code }) => code === room.code);
  if (!known && room.company.length === 0) return;
  // Whoever leaves last should still see who was there.
  const company = room.company.length < (known?.company.length ?? 0) ? known!.company : room.company;
  const pastWinners = mergeWinners(known?.memory.pastWinners, room.memory.pastWinners);
  const recent = v.parse(keptRoomSchema, { ...room, company, memory: { ...room.memory, pastWinners } });
  rooms.write([recent, ...all.filter((other) => other !== known)].slice(0, MAX_RECENT_ROOMS));
}

/** The room that this tab was in before its page was loaded again. */
export function roomOfTab(code: string): KeptRoom | undefined {
  const room = tabRoom.read();
  return room?.code === code ? room : undefined;
}

/** Whether it is plain, without asking the server, that nobody is in the room. */
export function hasJustEnded({ endedWithPage, seenAt }: KeptRoom): boolean {
  return !!endedWithPage && Date.now() - seenAt < RELOAD_MS;
}

/** A recent room as it opens again: its past winners, and its evening if that is still going on. */
export function roomToReopen(code: string): KeptRoom | undefined {
  const room = recentRooms().find((one) => one.code === code);
  if (!room) return;
  const { evening, pastWinners } = room.memory;
  const goesOn = !evening?.ended && Date.now() - room.seenAt < EVENING_BREAK_MS;
  return goesOn ? room : { ...room, memory: { pastWinners } };
}
