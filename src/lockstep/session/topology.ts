import { hashText } from '../hash.ts';
import { personOf, type PeerId } from '../peer-id.ts';
import type { Room } from '../lobby/room.ts';
import { findMember, type RoomState } from '../lobby/state.ts';
import type { Mesh } from '../transport/mesh.ts';

/** A peer that needs any one link tries another member this often, without giving up on the last. */
const NEXT_TRY_MS = 1000;
/** Someone on the server who is still no member after this is in another part of a split room. */
const STRANGER_MS = 3000;
/** A spectator keeps one spare, and lets further links go once they have had time to show their use. */
const SPECTATOR_LINKS = 2;
const SURPLUS_MS = 5000;

/** The peers that all link to each other, and whether this one is among them. */
export interface Core {
  peers: PeerId[];
  includesSelf: boolean;
}

/** Outside a running match: those who will play the next one. */
export function coreOfRoom({ leader, seats }: RoomState, self: PeerId): Core {
  const peers = [...new Set([leader, ...seats.flatMap(({ member }) => member ?? [])])];
  return { peers, includesSelf: peers.includes(self) };
}

/** Decides which links this peer makes and keeps. */
export class Topology {
  private strangerSinceMs = new Map<PeerId, number>();
  private nextTryMs = 0;

  constructor(
    private readonly self: PeerId,
    private readonly mesh: Mesh,
    private readonly room: Room,
  ) {}

  /** `core` is undefined until this peer is a member. `roster` is who has a socket, oldest first. */
  tick(nowMs: number, roster: PeerId[], core: Core | undefined): void {
    if (core?.includesSelf) for (const peer of core.peers) this.mesh.dial(peer);
    else if (core) this.watch(nowMs, core.peers);
    if (!this.room.reachesLeader) {
      // After a reload the oldest socket may be this tab's own last one.
      const own = (peer: PeerId): number => Number(personOf(peer) === personOf(this.self));
      this.tryAnother(
        nowMs,
        roster.toSorted((a, b) => own(a) - own(b)),
      );
    }
    this.meetStrangers(nowMs, this.room.leads ? roster : []);
  }

  private watch(nowMs: number, players: PeerId[]): void {
    const open = [...this.mesh.links].filter(([, link]) => link.state === 'open');
    const sources = open.filter(([peer]) => players.includes(peer));
    if (sources.length === 0) {
      // Each spectator has its own order, which spreads them over the players.
      const rank = (peer: PeerId): number => hashText(this.self + peer);
      return this.tryAnother(
        nowMs,
        players.toSorted((a, b) => rank(a) - rank(b)),
      );
    }
    for (const [peer, link] of open) {
      const needed = sources.slice(0, SPECTATOR_LINKS).some(([source]) => source === peer);
      if (!needed && !this.room.reliesOn(peer) && nowMs - link.sinceMs > SURPLUS_MS) this.mesh.hangUp(peer);
    }
  }

  private tryAnother(nowMs: number, candidates: PeerId[]): void {
    if (nowMs < this.nextTryMs && this.mesh.links.size > 0) return;
    const [peer] = candidates
      .filter((candidate) => this.mesh.canDial(candidate))
      .sort((a, b) => this.mesh.failuresWith(a) - this.mesh.failuresWith(b));
    if (!peer) return;
    this.nextTryMs = nowMs + NEXT_TRY_MS;
    this.mesh.dial(peer);
  }

  private meetStrangers(nowMs: number, roster: PeerId[]): void {
    const { copy } = this.room;
    const strangers = roster.filter((peer) => !findMember(copy!, peer) && !copy!.removed.includes(peer));
    this.strangerSinceMs = new Map(strangers.map((peer) => [peer, this.strangerSinceMs.get(peer) ?? nowMs]));
    for (const [peer, sinceMs] of this.strangerSinceMs)
      if (nowMs - sinceMs > STRANGER_MS) this.mesh.dial(peer);
  }
}
