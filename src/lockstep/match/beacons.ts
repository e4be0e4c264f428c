import type { Context } from './context.ts';
import type { Group } from './group.ts';
import type { Message } from './messages.ts';
import { personOf, type PeerId } from '../peer-id.ts';
import { makePacket } from './wire.ts';

const BEACON_MS = 500;
export const STALE_BEACON_MS = 3 * BEACON_MS;

type Rank = Pick<Message<'beacon'>, 'part' | 'players' | 'leaderId'>;

/** The larger part of a split match is the one that goes on; of equal parts, that of the senior leader. */
export function outranks(a: Rank, b: Rank): boolean {
  if (a.part.length !== b.part.length) return a.part.length > b.part.length;
  return a.leaderId === b.leaderId ? a.players[0] < b.players[0] : a.leaderId < b.leaderId;
}

/** Tells linked peers outside the view that the match is here: that is how they join, watch and merge. */
export class Beacons {
  private sentAtMs = -Infinity;
  private sentViewId: number | undefined;
  private readonly rivalsHeardAtMs = new Map<PeerId, number>();

  constructor(
    private readonly context: Context,
    private readonly group: Group,
  ) {}

  tick(): void {
    const { nowMs, links } = this.context;
    if (nowMs - this.sentAtMs < BEACON_MS && this.sentViewId === this.group.view.id) return;
    this.sentAtMs = nowMs;
    this.sentViewId = this.group.view.id;
    this.sendTo([...links].filter((address) => this.group.byAddress(address)?.acked === undefined));
  }

  sendTo(addresses: PeerId[]): void {
    if (addresses.length === 0) return;
    const bytes = makePacket({ kind: 'open', message: this.beacon() });
    for (const address of addresses) this.context.send(address, 'reliable', bytes);
  }

  /** Whether this peer is in the lesser part of a split, and should give it up to join the sender's. */
  mustYieldTo(from: PeerId, theirs: Message<'beacon'>): boolean {
    if (theirs.players.includes(this.context.self)) return false;
    const ours = this.beacon();
    const partner = this.group.byAddress(from);
    if (!partner) {
      const part = this.believedPart(from, theirs).filter((address) => !ours.part.includes(address));
      return outranks({ ...theirs, part }, ours);
    }
    // Sent before it learnt of this peer's admission, or before its own.
    if (theirs.viewNumber < ours.viewNumber || theirs.ticket < partner.stream.ticket) return false;
    // They have played on without this peer, which has not yet without them: a tie goes to them.
    return theirs.part.length >= ours.part.filter((address) => !theirs.part.includes(address)).length;
  }

  /** A peer that never played here could be any spectator, so its part counts only those who say so too. */
  private believedPart(from: PeerId, { part }: Message<'beacon'>): PeerId[] {
    const { nowMs, plan } = this.context;
    const { rivalsHeardAtMs } = this;
    rivalsHeardAtMs.set(from, nowMs);
    for (const [rival, atMs] of rivalsHeardAtMs)
      if (nowMs - atMs > STALE_BEACON_MS) rivalsHeardAtMs.delete(rival);
    const hasPlayed =
      plan.founders.some(({ address }) => address === from) ||
      this.group.view.holders.some(({ owner }) => owner === personOf(from));
    return [...new Set(part)].filter((address) => hasPlayed || rivalsHeardAtMs.has(address));
  }

  private beacon(): Message<'beacon'> {
    const { view, members, partners, own } = this.group;
    const inTouch = partners.filter((partner) => partner.isInTouch(this.context.nowMs));
    return {
      kind: 'beacon',
      viewId: view.id,
      viewNumber: view.number,
      ticket: own.stream.ticket,
      players: members.map(({ address }) => address),
      leaderId: members[0].id,
      part: [own, ...inTouch].map(({ stream }) => stream.address),
    };
  }
}
