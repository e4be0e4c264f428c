import type { SeatHolder } from '../frame.ts';
import type { Game } from '../game.ts';
import { personOf, type PeerId } from '../peer-id.ts';
import type { MatchEvent, MatchPlan } from '../match/types.ts';
import { Dice } from './dice.ts';
import { Invariants } from './invariants.ts';
import { Mesh } from './mesh.ts';
import type { Weather } from './path.ts';
import { Peer, type PeerOptions } from './peer.ts';
import { Timeline } from './timeline.ts';

export interface WorldOptions {
  game: Game;
  settings?: Record<string, unknown>;
  seed: number;
  /** For each founder, how many seats it holds. */
  founders: number[];
  computerSeats?: number;
  countdownMs?: number;
  /** Whether a packet's arrival is followed by a tick, as in a page. Without, long runs are faster. */
  ticksOnArrival?: boolean;
  weather: Weather | ((dice: Dice, a: Peer, b: Peer) => Weather);
  peer?: (dice: Dice) => Partial<PeerOptions>;
}

/** Peers that run real matches over a simulated network, on virtual time, with the invariants watching. */
export class World {
  readonly timeline = new Timeline();
  readonly dice: Dice;
  readonly game: Game;
  readonly plan: MatchPlan;
  readonly countdownMs: number;
  readonly ticksOnArrival: boolean;
  readonly mesh = new Mesh(this);
  readonly invariants = new Invariants(this);
  /** How often each fault, mishap and recovery path has run. */
  readonly counts: Record<string, number> = {};
  wasCorrupted = false;
  wasPaused = false;
  private readonly peers = new Map<PeerId, Peer>();

  constructor(private readonly options: WorldOptions) {
    const { game, seed, founders: seatCounts, computerSeats = 0 } = options;
    this.dice = new Dice(seed);
    this.game = game;
    this.countdownMs = options.countdownMs ?? 1000;
    this.ticksOnArrival = options.ticksOnArrival ?? false;

    const seats: SeatHolder[] = [];
    const founders = seatCounts.map((count, i) => ({
      address: `p${i}.0`,
      seats: Array.from({ length: count }, () => seats.push({ name: `p${i}`, owner: `p${i}` }) - 1),
    }));
    for (let i = 0; i < computerSeats; i++) seats.push({ name: 'computer', owner: '', bot: 'normal' });
    const settings = game.checkSettings({ ...options.settings, seats: seats.length });
    this.plan = { id: seed >>> 0, setup: { settings, seed, seats }, founders };

    const peers = founders.map(({ address, seats }) =>
      this.addPeer(personOf(address), Math.max(1, seats.length)),
    );
    peers.forEach((a, i) => peers.slice(0, i).forEach((b) => this.mesh.open(this.mesh.pair(a, b))));
  }

  get living(): Peer[] {
    return [...this.peers.values()].filter((peer) => peer.isAlive);
  }

  peerAt(address: PeerId): Peer | undefined {
    return this.peers.get(address);
  }

  /** A page load of `person`, who is a new one by default. With no seats it is a spectator. */
  addPeer(person = `n${this.peers.size}`, seatCount = 1): Peer {
    let load = 0;
    while (this.peers.has(`${person}.${load}`)) load++;
    const names = Array.from({ length: seatCount }, () => person);
    const options = { names, tickMs: 4, drift: 0, inputChange: 0.25, ...this.options.peer?.(this.dice) };
    // A spectator keeps nobody waiting, and ticking thirty of them often would only slow the run.
    if (seatCount === 0) options.tickMs = 50;
    const peer = new Peer(this, `${person}.${load}`, options);
    this.peers.set(peer.address, peer);
    return peer;
  }

  readonly weatherBetween = (a: Peer, b: Peer): Weather => {
    const { weather } = this.options;
    return typeof weather === 'function' ? weather(this.dice, a, b) : weather;
  };

  /** Cuts every path from one group to the other, and returns the function that mends them. */
  cut(from: readonly Peer[], to: readonly Peer[]): () => void {
    const paths = from.flatMap((a) => to.filter((b) => b !== a).map((b) => this.mesh.path(a, b)));
    for (const path of paths) path.cuts++;
    return () => paths.forEach((path) => path.cuts--);
  }

  /** Cuts both directions. */
  split(one: readonly Peer[], other: readonly Peer[]): () => void {
    const mends = [this.cut(one, other), this.cut(other, one)];
    return () => mends.forEach((mend) => mend());
  }

  /** Says goodbye and goes. */
  closeTab(peer: Peer): void {
    peer.act(() => peer.match.leave());
    peer.isAlive = false;
  }

  corrupt(peer: Peer, fault = 1): void {
    this.wasCorrupted = true;
    peer.match.recording.simulation.state.fault = fault;
  }

  setPaused(peer: Peer, paused: boolean): void {
    this.wasPaused = true;
    peer.act(() => peer.match.setPaused(paused));
  }

  count(name: string): void {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }

  afterStep(peer: Peer, events: readonly MatchEvent[]): void {
    for (const event of events) {
      if (event.kind === 'recovery') this.count(event.path);
      if (event.kind === 'desync') this.count('desync-located');
    }
    this.invariants.afterStep(peer, events);
  }
}
