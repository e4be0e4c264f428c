import type { PeerId } from '../peer-id.ts';
import { TokenBucket } from '../../../signaling/token-bucket.ts';
import { RequestAllowance } from './request-allowance.ts';
import type { RoomMessage } from './messages.ts';
import { editionOf, NO_ROUTE, sameTerm, supersedes, type Claim, type Standing } from './standing.ts';
import { findMember, MAX_MEMBERS, type RoomState } from './state.ts';

/** A neighbour that hears from the leader another way gets this long to say that it has caught up. */
const SECOND_HAND_DELAY_MS = 500;

export class Neighbour {
  /** Its hello has come, and its versions are ours. */
  greeted = false;
  standing: Standing | undefined;
  /** A leader that drags a slider sends two messages for each of 60 changes a second. */
  readonly messages = new TokenBucket(1000, 200);
  /** An honest peer sends nothing malformed, so a few are plenty. */
  readonly faults = new TokenBucket(10, 0.1);
  /** More slack than the sender allows itself, as the network bunches up what was sent at a fair rate. */
  readonly ownRequests = new RequestAllowance(2);
  readonly relayedRequests = new RequestAllowance(8);
  /** Our standing as last sent to it. */
  told = '';
  /** The copy last sent to it, unless it has since said where it stands. */
  sent: RoomState | undefined;
  outdatedSinceMs: number | undefined;

  constructor(readonly address: PeerId) {}
}

/** Keeps one peer's copy of the room in step with its neighbours', and finds the way to the leader. */
export class Gossip {
  readonly neighbours = new Map<PeerId, Neighbour>();

  constructor(
    private readonly self: PeerId,
    private readonly post: (to: PeerId, message: RoomMessage) => void,
    /** Replaced, never changed in place. */
    public state: RoomState | undefined,
  ) {}

  get leads(): boolean {
    return this.state?.leader === this.self;
  }

  /** The next peer on the shortest way to the leader. */
  parent(): Neighbour | undefined {
    const { state } = this;
    if (!state || this.leads) return undefined;
    let best: Neighbour | undefined;
    for (const neighbour of this.fellows()) {
      const { edition, hops } = neighbour.standing!;
      const honest =
        (hops === 0) === (neighbour.address === state.leader) && findMember(state, neighbour.address);
      const shorter = hops < (best?.standing!.hops ?? NO_ROUTE - 1);
      if (edition!.leader === state.leader && honest && shorter) best = neighbour;
    }
    return best;
  }

  claim(): Claim {
    const hops = this.leads ? 0 : (this.parent()?.standing!.hops ?? NO_ROUTE - 1) + 1;
    return { edition: this.state && editionOf(this.state), hops };
  }

  /** This peer, and all who reach the leader through it. */
  dependants(): PeerId[] {
    const { hops } = this.claim();
    const children = this.fellows().filter(({ standing }) => standing!.hops > hops);
    return [...new Set([this.self, ...children.flatMap(({ standing }) => standing!.behind)])];
  }

  /** Whether `neighbour` may pass on a request in the name of another peer. */
  speaksFor(neighbour: Neighbour, origin: PeerId): boolean {
    const canSpeak =
      origin === this.self || origin === this.state?.leader || this.neighbours.get(origin)?.standing;
    return !canSpeak && (neighbour.standing?.behind.includes(origin) ?? false);
  }

  consider(offered: RoomState, sender: Neighbour): void {
    if (!sender.standing) return;
    const edition = editionOf(offered);
    const own = this.claim();
    if (sameTerm(edition, own.edition)) {
      // Within earshot of the leader, nobody else's word for what it wrote is needed or taken.
      if (own.hops <= 1 && sender.address !== this.state!.leader) return;
    } else if (offered.leader === this.self) {
      return;
    }
    if (supersedes({ edition, hops: sender.standing.hops }, own)) this.state = offered;
  }

  /** Tells each neighbour what has changed for it. */
  spread(nowMs: number, match: number | undefined): void {
    const own = this.claim();
    const parent = this.parent();
    for (const neighbour of this.neighbours.values()) {
      if (!neighbour.greeted) continue;
      const behind = neighbour === parent ? this.dependants().slice(0, MAX_MEMBERS) : [];
      const standing = { ...own, behind, match };
      const told = JSON.stringify(standing);
      if (told !== neighbour.told) this.post(neighbour.address, { type: 'standing', standing });
      neighbour.told = told;
      this.update(neighbour, own, nowMs);
    }
  }

  private update(neighbour: Neighbour, own: Claim, nowMs: number): void {
    const { standing } = neighbour;
    if (!standing || !supersedes(own, standing)) {
      neighbour.outdatedSinceMs = undefined;
      return;
    }
    neighbour.outdatedSinceMs ??= nowMs;
    const reliesOnUs = this.leads || standing.behind.length > 0 || standing.hops === NO_ROUTE;
    if (neighbour.sent === this.state) return;
    if (!reliesOnUs && nowMs - neighbour.outdatedSinceMs < SECOND_HAND_DELAY_MS) return;
    neighbour.sent = this.state;
    neighbour.outdatedSinceMs = undefined;
    this.post(neighbour.address, { type: 'state', state: this.state! });
  }

  /** The neighbours whose copies are of our term. */
  private fellows(): Neighbour[] {
    const edition = this.state && editionOf(this.state);
    return [...this.neighbours.values()].filter(({ standing }) => sameTerm(standing?.edition, edition));
  }
}
