import type { SeatHolder } from '../frame.ts';
import type { BotLevel } from '../game.ts';
import { hashText, mix } from '../hash.ts';
import { MAX_PLAYING_PEERS, MAX_SEATS_PER_PEER } from '../limits.ts';
import type { Message, Stream, View } from './messages.ts';
import { personOf, type PeerId } from '../peer-id.ts';
import type { MatchPlan } from './types.ts';

// A view says whose streams make up the log, from which frame to which, and when seats change hands.
// Members move from one view to the next only by applying the same decision.

/** Good enough to keep a seat alive, not so good that leaving pays. */
const STAND_IN: BotLevel = 'normal';

/** A peer that carries a match on from its log alone is junior to any that kept the match running. */
const REVIVED_STREAM_ID = 2 ** 20;

export function membersOf(view: View): Stream[] {
  return view.streams.filter((stream) => !stream.end);
}

export function isActive(stream: Stream, frame: number): boolean {
  return frame >= stream.firstFrame && frame <= (stream.end?.lastFrame ?? frame);
}

/** Whether a view that came whole from a peer is one that decisions could have built. */
export function isSound(view: View, seatLimit: number): boolean {
  const { streams, holders } = view;
  const members = membersOf(view);
  return (
    holders.length <= seatLimit &&
    members.length <= MAX_PLAYING_PEERS &&
    new Set(members.map(({ address }) => address)).size === members.length &&
    streams.every(
      ({ id, seats }, i) => id > (streams[i - 1]?.id ?? -1) && seats.every((seat) => seat < holders.length),
    )
  );
}

export function foundingView({ id, setup, founders }: MatchPlan): View {
  const streams = founders.map(({ address, seats }, id) => ({
    id,
    address,
    ticket: 0,
    seats,
    firstFrame: 1,
  }));
  return { number: 0, id: id | 0, streams, holders: [...setup.seats], changes: [] };
}

/** The seats that the computer keeps for this person. */
export function keptSeats(holders: readonly SeatHolder[], address: PeerId): number[] {
  const person = personOf(address);
  return holders.flatMap(({ bot, owner }, seat) => (bot && owner === person ? [seat] : []));
}

/** The seats kept for a joiner or, with none, as many new ones as it asks for and the game has. */
export function seatsFor(
  holders: readonly SeatHolder[],
  { address, names }: { address: PeerId; names: string[] },
  seatLimit: number,
): number[] {
  const kept = keptSeats(holders, address);
  if (kept.length > 0) return kept.slice(0, MAX_SEATS_PER_PEER);
  return names.map((_, i) => holders.length + i).filter((seat) => seat < seatLimit);
}

function changeSeat(view: View, frame: number, seat: number, holder: SeatHolder): void {
  view.holders[seat] = holder;
  view.changes.push({ frame, seat, holder });
}

function handToComputer(view: View, frame: number, seat: number): void {
  changeSeat(view, frame, seat, { ...view.holders[seat], bot: STAND_IN });
}

type Joiner = NonNullable<Message<'decision'>['joiner']>;

function admit(view: View, id: number, joiner: Joiner, seatLimit: number): void {
  const { address, ticket, names } = joiner;
  // After every other change, so that new seats are added in order and a kept seat is free by then.
  const firstFrame = Math.max(joiner.firstFrame, ...view.changes.map((change) => change.frame));
  const seats = seatsFor(view.holders, joiner, seatLimit);
  view.streams.push({ id, address, ticket, seats, firstFrame });
  seats.forEach((seat, i) => {
    const name = view.holders[seat]?.name ?? names[i];
    changeSeat(view, firstFrame, seat, { name, owner: personOf(address) });
  });
}

export function nextView(view: View, decision: Message<'decision'>, seatLimit: number): View {
  const { ended, joiner, floor, proposer } = decision;
  const next: View = {
    number: view.number + 1,
    id: mix(view.id, hashText(`${proposer} ${joiner?.address} ${joiner?.ticket}`)),
    streams: view.streams.filter(({ end }) => !end || end.lastFrame > floor).map((stream) => ({ ...stream })),
    holders: [...view.holders],
    changes: view.changes.filter((change) => change.frame > floor),
  };
  for (const stream of next.streams) {
    const tail = ended.find((tail) => tail.stream === stream.id);
    if (!tail) continue;
    stream.end = { lastFrame: tail.lastFrame, entries: tail.entries };
    for (const seat of stream.seats) handToComputer(next, tail.lastFrame + 1, seat);
  }
  if (joiner) admit(next, view.streams.at(-1)!.id + 1, joiner, seatLimit);
  return next;
}

/** A view with one member, who carries on from a log whose other players are all out of reach. */
export function soloView(holders: readonly SeatHolder[], self: Joiner, seatLimit: number): View {
  const id = hashText(`${self.address} ${self.ticket}`);
  const view: View = { number: 0, id, streams: [], holders: [...holders], changes: [] };
  holders.forEach(({ bot }, seat) => {
    if (!bot) handToComputer(view, self.firstFrame, seat);
  });
  admit(view, REVIVED_STREAM_ID, self, seatLimit);
  return view;
}

/** A view in which one peer takes over chosen seats from a log, and the computer plays everyone else's. */
export function takeoverView(
  plan: MatchPlan,
  holders: readonly SeatHolder[],
  firstFrame: number,
  ownName?: string,
): View {
  const view = { ...foundingView(plan), holders: [...holders] };
  const [own] = view.streams;
  own.firstFrame = firstFrame;
  const person = personOf(own.address);
  holders.forEach(({ name, owner, bot }, seat) => {
    const holder = { name: owner === person ? name : (ownName ?? name), owner: person };
    const isOwn = own.seats.includes(seat);
    // A seat that is already this person's does not change hands, so a resumed game is still ranked.
    if (isOwn && (bot || owner !== person)) changeSeat(view, firstFrame, seat, holder);
    if (!isOwn && !bot) handToComputer(view, firstFrame, seat);
  });
  return view;
}
