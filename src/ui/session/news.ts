import type { SeatHolder } from '../../lockstep/frame.ts';
import type { RoomView } from '../../lockstep/session/session-types.ts';
import { personOf } from '../../lockstep/peer-id.ts';

export interface News {
  text?: string;
  sound: 'join' | 'leave' | 'chat';
}

/** Who came or went, and what was said, between two views of a room. A reload is neither. */
export function roomNews(before: RoomView, after: RoomView): News[] {
  const onlyIn = (room: RoomView, other: RoomView): string[] =>
    room.members
      .filter(
        ({ address }) => !other.members.some((member) => personOf(member.address) === personOf(address)),
      )
      .map(({ name }) => name);
  const news: News[] = [
    ...onlyIn(after, before).map((name) => ({ text: `${name} is here.`, sound: 'join' as const })),
    ...onlyIn(before, after).map((name) => ({ text: `${name} has left.`, sound: 'leave' as const })),
  ];
  if (after.leader !== before.leader) {
    const leader = after.members.find(({ address }) => address === after.leader);
    if (leader) news.push({ text: `${leader.name} is now the host.`, sound: 'join' });
  }
  if (after.chat.at(-1)?.id !== before.chat.at(-1)?.id) news.push({ sound: 'chat' });
  return news;
}

/** The seats of a running match that the computer took over or handed back. */
export function seatNews(before: readonly SeatHolder[], after: readonly SeatHolder[]): string[] {
  return before.flatMap((old, seat) => {
    const { name, owner, bot } = after[seat] ?? old;
    if (owner !== old.owner || !bot === !old.bot) return [];
    return bot ? `The computer plays for ${name} for now.` : `${name} is back in the game.`;
  });
}
