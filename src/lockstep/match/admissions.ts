import { MAX_PLAYING_PEERS, MAX_SPECTATORS } from '../limits.ts';
import { hasEnded } from '../simulation.ts';
import type { Context } from './context.ts';
import type { Group } from './group.ts';
import type { Message } from './messages.ts';
import { personOf, type PeerId } from '../peer-id.ts';
import { keptSeats, seatsFor } from './view.ts';

/** A joiner repeats its request while it waits, so an older one is from a peer that has gone. */
const REQUEST_LIFE_MS = 1000;

/** A tab still heard this long after its twin asked to join is a duplicate's original, not a reload's past. */
const TWIN_PROOF_MS = 500;

interface Waiting {
  request: Message<'join'>;
  firstAtMs: number;
  lastAtMs: number;
}

/** The leader's queue of peers that have caught up and want to play. */
export class Admissions {
  private readonly waiting = new Map<PeerId, Waiting>();

  constructor(
    private readonly context: Context,
    private readonly group: Group,
  ) {}

  /** Any member passes a request on, since the joiner may have no link to the leader. */
  onRequest(request: Message<'join'>, isPassedOn: boolean): void {
    const { group, waiting } = this;
    if (request.viewId !== group.view.id) return;
    if (!group.leads) {
      if (!isPassedOn) group.tell(group.partners[0], request);
      return;
    }
    const { nowMs } = this.context;
    const known = waiting.get(request.address);
    if (!known && waiting.size >= MAX_PLAYING_PEERS + MAX_SPECTATORS) return;
    waiting.set(request.address, { request, firstAtMs: known?.firstAtMs ?? nowMs, lastAtMs: nowMs });
  }

  /** One joiner a round, so that each is known to reach all who came before it. */
  next(): Message<'join'> | undefined {
    for (const [address, waiting] of this.waiting) {
      if (this.context.nowMs - waiting.lastAtMs > REQUEST_LIFE_MS) this.waiting.delete(address);
      else if (
        this.mayPlay(waiting.request) &&
        this.reachesAll(waiting.request) &&
        this.settleTwin(waiting)
      ) {
        this.waiting.delete(address);
        return waiting.request;
      }
    }
    return undefined;
  }

  private mayPlay(request: Message<'join'>): boolean {
    const { ignored, locked, seatLimit, recording } = this.context;
    const { view, members } = this.group;
    if (request.viewId !== view.id || hasEnded(recording.simulation) || ignored.has(request.address))
      return false;
    if (members.length >= MAX_PLAYING_PEERS || members.some(({ address }) => address === request.address))
      return false;
    if (locked) return keptSeats(view.holders, request.address).length > 0;
    return seatsFor(view.holders, request, seatLimit).length > 0;
  }

  /** Admitting a peer that some member cannot reach would only stall the match until it was dropped. */
  private reachesAll({ reaches }: Message<'join'>): boolean {
    const { group } = this;
    const hears = (listener: number, speaker: number): boolean => {
      const partner = group.byId(listener);
      return partner ? group.reportsHearing(partner, speaker) : group.hearsDirectly(group.byId(speaker)!);
    };
    const linked = group.members.filter(({ address }) => reaches.includes(address));
    return group.members.every(({ id }) =>
      linked.some((relay) => relay.id === id || (hears(relay.id, id) && hears(id, relay.id))),
    );
  }

  /** False while it is unclear whether an earlier page load of the same tab is gone. */
  private settleTwin({ request, firstAtMs }: Waiting): boolean {
    const person = personOf(request.address);
    const twins = this.group.members.filter(({ address }) => personOf(address) === person);
    const stillAnswers = (id: number): boolean =>
      (this.group.byId(id)?.heardAtMs ?? Infinity) > firstAtMs + TWIN_PROOF_MS;
    if (!twins.every(({ id }) => stillAnswers(id))) return false;
    if (twins.length > 0) this.context.recovered('duplicate-seated');
    return true;
  }
}
