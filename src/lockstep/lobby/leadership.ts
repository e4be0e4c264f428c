import type { Game } from '../game.ts';
import type { PeerId } from '../peer-id.ts';
import type { Gossip } from './gossip.ts';
import { applyIntent, type Request } from './intents.ts';
import { depart, successors } from './membership.ts';
import { arrangeSeats } from './seating.ts';
import { NO_ROUTE } from './standing.ts';
import { findMember, roomGame, type RoomState } from './state.ts';

/** Long enough for a member whose link broke to find another way in. */
const ABSENCE_MS = 3000;
/** The first successor waits this long for a way to the leader, the second twice as long, and so on. */
const SUCCESSION_MS = 1000;
/** After this many, the successors stop taking turns; their rooms then merge like any split. */
const SUCCESSION_TURNS = 4;
/** Requests are gathered, so that a crowd cannot make the leader flood its links. */
const BATCH_MS = 40;

/** A changed copy of `state`. Throws what `change` throws, which leaves the room as it was. */
export function revise(
  state: RoomState,
  games: readonly Game[],
  change: (draft: RoomState) => void,
): RoomState {
  const draft = structuredClone(state);
  change(draft);
  arrangeSeats(draft, roomGame(games, draft));
  if (JSON.stringify(draft) === JSON.stringify(state)) return state;
  draft.revision++;
  return draft;
}

/** The writing of the room: the leader's duties, and how another peer comes by them. */
export class Leadership {
  private missedSinceMs = new Map<PeerId, number>();
  private leaderlessSinceMs: number | undefined;
  private servedMs = -Infinity;

  constructor(
    private readonly self: PeerId,
    private readonly games: readonly Game[],
    private readonly gossip: Gossip,
  ) {}

  write(change: (draft: RoomState) => void): void {
    this.gossip.state = revise(this.gossip.state!, this.games, change);
  }

  /** Takes the requests out of `queue` when it is time. */
  serve(queue: { from: PeerId; request: Request }[], nowMs: number): void {
    if (queue.length === 0 || nowMs - this.servedMs < BATCH_MS) return;
    this.servedMs = nowMs;
    for (const { from, request } of queue.splice(0)) {
      try {
        this.write((draft) => applyIntent(draft, this.games, from, request));
      } catch (error) {
        // An honest sender has tried it on its own copy, and told its player.
        if (!(error instanceof RangeError)) throw error;
      }
    }
  }

  tick(nowMs: number): void {
    if (this.gossip.leads) this.callRoll(nowMs);
    else this.missedSinceMs.clear();
    if (this.gossip.claim().hops < NO_ROUTE) this.leaderlessSinceMs = undefined;
    else this.succeed(nowMs - (this.leaderlessSinceMs ??= nowMs));
  }

  /** Does nothing unless `heir` is within reach. */
  handOver(heir: PeerId): void {
    if (!this.gossip.dependants().includes(heir) || !findMember(this.gossip.state!, heir)) return;
    this.write((draft) => (draft.leader = heir));
  }

  resign(): void {
    const present = this.gossip.dependants();
    const heir = successors(this.gossip.state!).find((address) => present.includes(address));
    if (heir) this.write((draft) => this.replaceLeader(draft, heir));
  }

  private replaceLeader(draft: RoomState, heir: PeerId): void {
    depart(draft, draft.leader);
    draft.leader = heir;
  }

  private callRoll(nowMs: number): void {
    const { members } = this.gossip.state!;
    const present = this.gossip.dependants();
    const missed = members.map(({ address }) => address).filter((address) => !present.includes(address));
    this.missedSinceMs = new Map(
      missed.map((address) => [address, this.missedSinceMs.get(address) ?? nowMs]),
    );
    for (const [address, sinceMs] of this.missedSinceMs) {
      const reloaded = members.some(({ copyOf }) => copyOf === address);
      if (!reloaded && nowMs - sinceMs < ABSENCE_MS) continue;
      this.write((draft) => depart(draft, address));
    }
  }

  private succeed(waitedMs: number): void {
    const turn = this.gossip.state ? successors(this.gossip.state).indexOf(this.self) + 1 : 0;
    if (turn === 0 || waitedMs < Math.min(turn, SUCCESSION_TURNS) * SUCCESSION_MS) return;
    this.write((draft) => {
      this.replaceLeader(draft, this.self);
      draft.term++;
      draft.termOwner = this.self;
    });
  }
}
