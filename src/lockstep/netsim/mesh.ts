import type { PeerId } from '../peer-id.ts';
import type { Packet } from '../match/types.ts';
import { Path } from './path.ts';
import type { Peer } from './peer.ts';
import type { World } from './world.ts';

/** A link that has carried nothing in one direction for this long is closed, as the real mesh does. */
const LINK_TIMEOUT_MS = 6000;
const UPKEEP_MS = 500;

/** Everything between two peers. Paths outlive links, as the network outlives a connection. */
export interface Pair {
  ends: [Peer, Peer];
  /** From each end. */
  paths: [Path, Path];
  /** Replaced on every connection, so that packets of an earlier one are not delivered. */
  link: object | undefined;
  usableAtMs: number;
  isConnecting: boolean;
}

/** Makes and remakes the links that the peers want, and carries their packets. */
export class Mesh {
  private readonly pairs = new Map<Peer, Map<PeerId, Pair>>();
  private readonly all = new Set<Pair>();

  constructor(private readonly world: World) {
    const upkeep = (): void => {
      this.keepUp();
      world.timeline.after(UPKEEP_MS, upkeep);
    };
    world.timeline.after(0, upkeep);
  }

  pair(a: Peer, b: Peer): Pair {
    const known = this.pairs.get(a)?.get(b.address);
    if (known) return known;
    const { timeline, dice, weatherBetween } = this.world;
    const path = (): Path =>
      new Path(timeline, dice, weatherBetween(a, b), (mishap) => this.world.count(mishap));
    const pair: Pair = {
      ends: [a, b],
      paths: [path(), path()],
      link: undefined,
      usableAtMs: 0,
      isConnecting: false,
    };
    this.pairs.set(a, (this.pairs.get(a) ?? new Map()).set(b.address, pair));
    this.pairs.set(b, (this.pairs.get(b) ?? new Map()).set(a.address, pair));
    this.all.add(pair);
    return pair;
  }

  path(from: Peer, to: Peer): Path {
    const { ends, paths } = this.pair(from, to);
    return paths[ends.indexOf(from)];
  }

  send(from: Peer, { to, channel, bytes }: Packet): void {
    const pair = this.pairs.get(from)?.get(to);
    if (!pair?.link) return;
    const { link, ends, paths } = pair;
    const side = ends[0] === from ? 0 : 1;
    paths[side].send(channel, () => {
      if (pair.link === link) ends[1 - side].deliver(from.address, bytes);
    });
  }

  open(pair: Pair): void {
    pair.link = {};
    pair.usableAtMs = this.world.timeline.nowMs;
    const [a, b] = pair.ends;
    a.act(() => a.match.linkOpened(b.address));
    b.act(() => b.match.linkOpened(a.address));
  }

  /** What is on its way is lost, on the reliable channel too. */
  close(pair: Pair): void {
    if (!pair.link) return;
    pair.link = undefined;
    const [a, b] = pair.ends;
    a.act(() => a.match.linkClosed(b.address));
    b.act(() => b.match.linkClosed(a.address));
  }

  private isUsable({ ends, paths }: Pair): boolean {
    return ends.every((peer) => peer.isAlive && !peer.isFrozen) && paths.every((path) => path.cuts === 0);
  }

  private connect(pair: Pair): void {
    if (pair.link || pair.isConnecting || !this.isUsable(pair)) return;
    pair.isConnecting = true;
    this.world.timeline.after(this.world.dice.between(100, 900), () => {
      pair.isConnecting = false;
      if (this.isUsable(pair)) this.open(pair);
    });
  }

  private keepUp(): void {
    const { timeline, dice } = this.world;
    for (const pair of this.all) {
      if (this.isUsable(pair)) pair.usableAtMs = timeline.nowMs;
      else if (timeline.nowMs - pair.usableAtMs > LINK_TIMEOUT_MS) this.close(pair);
      if (!pair.link && pair.ends.some((peer) => !peer.isAlive)) this.all.delete(pair);
    }

    const seated = this.world.living.filter((peer) => peer.options.names.length > 0);
    seated.forEach((a, i) => seated.slice(0, i).forEach((b) => this.connect(this.pair(a, b))));
    for (const spectator of this.world.living.filter((peer) => !seated.includes(peer))) {
      const pairs = [...(this.pairs.get(spectator)?.values() ?? [])];
      const isServed = pairs.some(
        ({ link, ends }) => link && ends.some((peer) => peer.isAlive && peer.player),
      );
      if (!isServed && seated.length > 0) this.connect(this.pair(spectator, dice.pick(seated)));
    }
  }
}
