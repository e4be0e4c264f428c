import * as v from 'valibot';
import type { Game } from '../game.ts';
import type { PeerId } from '../peer-id.ts';
import { RequestAllowance } from './request-allowance.ts';
import { Gossip, Neighbour } from './gossip.ts';
import { applyIntent, demandLeader, requestSchema, type Request, type RoomIntent } from './intents.ts';
import { Leadership, revise } from './leadership.ts';
import { barrierTo, expel, type Barrier, type Newcomer } from './membership.ts';
import { parseRoomMessage, type RoomMessage } from './messages.ts';
import { isSound } from './soundness.ts';
import { findMember, roomGame, type RoomState } from './state.ts';
import { cleanName } from './text.ts';
import { compareVersions, versionsOf, type Mismatch } from './versions.ts';

/** A request to join, or an answer to a copy of this page, is repeated until the room shows it. */
const REPEAT_MS = 500;
/** Requests wait here while there is no way to the leader. */
const MAX_QUEUED_REQUESTS = 256;

export type RoomOutput =
  | { kind: 'send'; to: PeerId; text: string }
  /** The room has forgotten this neighbour: close the link once what was sent to it is out. */
  | { kind: 'part'; peer: PeerId; abusive: boolean };

/** One peer's part in a room. It does no I/O: it is told of links, messages and the time. */
export class Room {
  /** The last copy that had this peer as a member; undefined until it is let in. */
  state: RoomState | undefined;
  /** Set for good when this peer is turned away. */
  exclusion: Barrier | Mismatch | undefined;
  /** The id of the match whose packets this peer sends and takes. */
  match: number | undefined;
  private readonly gossip: Gossip;
  private readonly leadership: Leadership;
  private readonly ownRequests = new RequestAllowance();
  private readonly requests: { from: PeerId; request: Request }[] = [];
  private readonly output: RoomOutput[] = [];
  private repeatAtMs = 0;
  private nowMs = 0;

  /** A host passes the room that it has opened. */
  constructor(
    private readonly games: readonly Game[],
    private readonly self: Newcomer,
    opened?: RoomState,
  ) {
    this.state = opened;
    this.gossip = new Gossip(self.address, (to, message) => this.post(to, message), opened);
    this.leadership = new Leadership(self.address, games, this.gossip);
  }

  get leads(): boolean {
    return this.gossip.leads;
  }

  /** The newest copy, which a newcomer holds before it is a member. */
  get copy(): RoomState | undefined {
    return this.gossip.state;
  }

  get reachesLeader(): boolean {
    return this.leads || this.gossip.parent() !== undefined;
  }

  /** Whether the link to `peer` is its way to the leader, or ours. */
  reliesOn(peer: PeerId): boolean {
    return (
      this.gossip.parent()?.address === peer || !!this.gossip.neighbours.get(peer)?.standing?.behind.length
    );
  }

  /** The neighbours that run the same match as this peer. */
  matchPeers(): PeerId[] {
    if (this.match === undefined) return [];
    const neighbours = [...this.gossip.neighbours.values()];
    return neighbours.filter(({ standing }) => standing?.match === this.match).map(({ address }) => address);
  }

  linkOpened(peer: PeerId): void {
    this.gossip.neighbours.set(peer, new Neighbour(peer));
    this.post(peer, { type: 'hello', ...versionsOf(this.games) });
  }

  linkClosed(peer: PeerId): void {
    this.gossip.neighbours.delete(peer);
  }

  receive(from: PeerId, text: string): void {
    const neighbour = this.gossip.neighbours.get(from);
    if (!neighbour) return;
    if (!neighbour.messages.take(this.nowMs)) return this.reportAbuse(from);
    const message = parseRoomMessage(text);
    if (!(message && this.handle(neighbour, message)) && !neighbour.faults.take(this.nowMs))
      this.reportAbuse(from);
  }

  /** Parts from a peer that floods or keeps sending nonsense; the leader removes it from the room too. */
  reportAbuse(peer: PeerId): void {
    this.part(peer, true);
    if (this.leads && findMember(this.copy!, peer)) this.leadership.write((draft) => expel(draft, peer));
  }

  /** Throws a RangeError that tells the player why not. */
  send(intent: RoomIntent): void {
    const change = (draft: RoomState): void => applyIntent(draft, this.games, this.self.address, intent);
    if (this.leads) return this.edit(change);
    // Tried on this peer's own copy first, so that a refusal needs no round trip.
    revise(this.settledCopy(), this.games, change);
    if (!this.ownRequests.take(intent.kind, this.nowMs))
      throw new RangeError('That was too fast: wait a moment.');
    const named = 'name' in intent && intent.name ? { ...intent, name: cleanName(intent.name) } : intent;
    this.enqueue(this.self.address, v.parse(requestSchema, named));
  }

  /** For what only the leader does. Throws a RangeError elsewhere, as `change` may. */
  edit(change: (draft: RoomState) => void): void {
    demandLeader(this.settledCopy(), this.self.address);
    this.leadership.write(change);
  }

  /** In a match the room's leader follows the match's. */
  handOver(heir: PeerId): void {
    if (this.leads) this.leadership.handOver(heir);
  }

  /** Queues the goodbyes; the room is not used after their `takeOutput`. */
  leave(): void {
    if (this.leads) this.leadership.resign();
    else this.enqueue(this.self.address, { kind: 'leave' });
    this.gossip.spread(this.nowMs, this.match);
    this.forwardRequests();
  }

  /** Call it after every other call, and every 50 ms or so. */
  tick(nowMs: number): void {
    this.nowMs = nowMs;
    this.announceSelf();
    if (this.leads) this.leadership.serve(this.requests, nowMs);
    this.leadership.tick(nowMs);
    this.turnAway();
    this.gossip.spread(nowMs, this.match);
    this.forwardRequests();
    const member = this.copy && findMember(this.copy, this.self.address);
    if (member && !member.copyOf) this.state = this.copy;
  }

  takeOutput(): RoomOutput[] {
    return this.output.splice(0);
  }

  /** False for a message that no honest peer sends. */
  private handle(neighbour: Neighbour, message: RoomMessage): boolean {
    if (neighbour.greeted === (message.type === 'hello')) return false;
    switch (message.type) {
      case 'hello': {
        const mismatch = compareVersions(versionsOf(this.games), message);
        neighbour.greeted = !mismatch;
        if (mismatch && !this.copy) this.exclusion = mismatch;
        if (mismatch) this.part(neighbour.address);
        this.turnAway();
        return true;
      }
      case 'standing':
        neighbour.standing = message.standing;
        neighbour.sent = undefined;
        return true;
      case 'state':
        if (!isSound(message.state, this.games)) return false;
        this.gossip.consider(message.state, neighbour);
        return true;
      case 'request': {
        const { from, request } = message;
        const relayed = from !== neighbour.address;
        if (relayed && !this.gossip.speaksFor(neighbour, from)) return true;
        const allowance = relayed ? neighbour.relayedRequests : neighbour.ownRequests;
        if (allowance.take(request.kind, this.nowMs)) this.enqueue(from, request);
        return true;
      }
      case 'turned-away':
        if (!this.state || neighbour === this.gossip.parent()) this.exclusion = message.barrier;
        return true;
    }
  }

  private settledCopy(): RoomState {
    if (!this.state) throw new RangeError('You are not in the room yet: wait a moment.');
    return this.copy!;
  }

  private announceSelf(): void {
    const { copy, state, self } = this;
    if (!copy || !this.reachesLeader || this.nowMs < this.repeatAtMs) return;
    if (!findMember(copy, self.address)) {
      const { name, wantsSeat } = (state && findMember(state, self.address)) ?? self;
      this.enqueue(self.address, { kind: 'join', name: cleanName(name), wantsSeat });
    } else if (copy.members.some(({ copyOf }) => copyOf === self.address)) {
      this.enqueue(self.address, { kind: 'still-here' });
    } else {
      return;
    }
    this.repeatAtMs = this.nowMs + REPEAT_MS;
  }

  /** Every member guards its own links, so those who may not come in never see the room. */
  private turnAway(): void {
    const { copy } = this;
    if (!copy) return;
    const game = roomGame(this.games, copy);
    for (const { address, greeted } of this.gossip.neighbours.values()) {
      const barrier = greeted && barrierTo(copy, game, address);
      if (!barrier) continue;
      this.post(address, { type: 'turned-away', barrier });
      this.part(address);
    }
    if (this.reachesLeader) this.exclusion ??= barrierTo(copy, game, this.self.address);
  }

  private enqueue(from: PeerId, request: Request): void {
    if (this.requests.length < MAX_QUEUED_REQUESTS) this.requests.push({ from, request });
  }

  private forwardRequests(): void {
    const parent = this.gossip.parent();
    if (!parent) return;
    for (const queued of this.requests.splice(0)) this.post(parent.address, { type: 'request', ...queued });
  }

  private part(peer: PeerId, abusive = false): void {
    this.linkClosed(peer);
    this.output.push({ kind: 'part', peer, abusive });
  }

  private post(to: PeerId, message: RoomMessage): void {
    this.output.push({ kind: 'send', to, text: JSON.stringify(message) });
  }
}
