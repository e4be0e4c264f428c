import type { Recording } from '../log.ts';
import { Match } from '../match/match.ts';
import { personOf, type PeerId } from '../peer-id.ts';
import type { MatchEvent, Packet } from '../match/types.ts';
import { finishMatch } from '../lobby/matches.ts';
import type { Room } from '../lobby/room.ts';
import { gameOf, seatsOf, type RoomMatch, type RoomState } from '../lobby/state.ts';
import type { SessionOptions } from './options.ts';
import { coreOfRoom, type Core } from './topology.ts';

const COUNTDOWN_MS = 3000;
/** The match's leader must stand this long before the room follows, as peers see a change at different times. */
const HANDOVER_MS = 300;

/** Runs the match that the room names, and keeps the two in step. */
export class MatchRunner {
  match: Match | undefined;
  /** What the next match continues from. */
  takeover: { recording: Recording; seats: number[]; paused: boolean } | undefined;
  private peers = new Set<PeerId>();
  private removed = new Set<PeerId>();
  private onlyWatches = false;
  private hidden = false;
  private pausedByHiding = false;
  private ledByOtherSinceMs: number | undefined;

  constructor(
    private readonly self: PeerId,
    private readonly options: SessionOptions,
    private readonly room: Room,
    private readonly transmit: (packet: Packet) => void,
  ) {}

  /** Whether the match has run to its end, or has paused for good because the host ended it. */
  get isOver(): boolean {
    const { match, room } = this;
    return !!match && (match.ended || (!!room.state?.match?.stopped && match.recording.simulation.paused));
  }

  /** Ends a match that the room has left behind. Returns whether there was one. */
  dropStale(): boolean {
    const { match, room } = this;
    if (!match) return false;
    const planned = room.state!.match;
    const takesSeat = planned && !planned.over && this.onlyWatches && this.names(planned).length > 0;
    if (planned?.plan.id === match.plan.id && !takesSeat) return false;
    this.leave();
    return true;
  }

  /** A match that is already over is not worth catching up on: a latecomer waits in the lobby. */
  beginPlanned(): void {
    const planned = this.room.state?.match;
    if (this.match || !planned || planned.over) return;
    const { games, readInput, platform, countdownMs = COUNTDOWN_MS } = this.options;
    const { self, takeover } = this;
    const plan = takeover
      ? { ...planned.plan, founders: [{ address: self, seats: takeover.seats }] }
      : planned.plan;
    const recording = takeover?.recording;
    const names = this.names(planned);
    const game = gameOf(games, planned.game, planned.rules);
    this.match = new Match({
      game,
      plan,
      self,
      names,
      nowMs: platform.now(),
      countdownMs: takeover?.paused ? 0 : countdownMs,
      readInput,
      recording,
    });
    if (takeover?.paused) this.match.setPaused(true);
    this.onlyWatches = names.length === 0 && !plan.founders.some(({ address }) => address === self);
    this.takeover = undefined;
    this.room.match = plan.id;
  }

  /** A link counts for the match once both ends have named it, so no packet reaches the wrong one. */
  syncLinks(): void {
    const peers = new Set(this.room.matchPeers());
    for (const peer of this.peers) if (!peers.has(peer)) this.match?.linkClosed(peer);
    for (const peer of peers) if (!this.peers.has(peer)) this.match?.linkOpened(peer);
    this.peers = peers;
  }

  /** What the room decides for the match, and the match for the room. */
  reconcile(nowMs: number): void {
    const { match, room } = this;
    const state = room.state!;
    if (!match || match.plan.id !== room.copy!.match?.plan.id) return;
    match.setLocked(state.locked);
    for (const address of state.removed) if (!this.removed.has(address)) match.remove(address);
    this.removed = new Set(state.removed);
    this.pauseWhileUnseen(match, state);
    if (state.match?.stopped && !this.isOver) match.setPaused(true);
    const { leader } = match.status();
    const ledByOther = room.leads && !match.ended && leader !== undefined && leader !== this.self;
    this.ledByOtherSinceMs = ledByOther ? (this.ledByOtherSinceMs ?? nowMs) : undefined;
    if (nowMs - (this.ledByOtherSinceMs ?? nowMs) > HANDOVER_MS) room.handOver(leader!);
    if (room.leads && this.isOver && !room.copy!.match!.over) {
      room.edit((draft) => finishMatch(draft, match.recording.simulation));
    }
  }

  core(state: RoomState): Core {
    const { match } = this;
    if (!match || (match.ended && state.match?.over)) return coreOfRoom(state, this.self);
    const wanted = match.wantedLinks();
    const peers = wanted.length > 0 ? wanted : match.players();
    return { peers, includesSelf: wanted.length > 0 || peers.includes(this.self) };
  }

  receive(peer: PeerId, bytes: Uint8Array): void {
    if (this.peers.has(peer)) this.match!.receive(peer, bytes, this.options.platform.now());
  }

  step(): MatchEvent[] {
    if (!this.match) return [];
    this.match.tick(this.options.platform.now());
    for (const packet of this.match.takePackets()) this.transmit(packet);
    return this.match.takeEvents();
  }

  setPaused(paused: boolean): void {
    this.pausedByHiding = false;
    this.match?.setPaused(paused);
  }

  setHidden(hidden: boolean): void {
    this.hidden = hidden;
    // Whoever comes back to the tab resumes when ready, and is not thrown into a moving game.
    if (!hidden) this.pausedByHiding = false;
  }

  leave(): void {
    this.match?.leave();
    for (const packet of this.match?.takePackets() ?? []) this.transmit(packet);
    this.match = this.room.match = undefined;
    this.peers.clear();
    this.removed.clear();
    this.pausedByHiding = false;
  }

  /** In a game without late joins, only those who began it can have a seat. */
  private names({ game, rules, plan }: RoomMatch): string[] {
    const began = plan.setup.seats.some(({ owner }) => owner === personOf(this.self));
    if (!began && !this.takeover && !gameOf(this.options.games, game, rules).joinsLate) return [];
    return seatsOf(this.room.state!, this.self).map(({ name }) => name);
  }

  private pauseWhileUnseen(match: Match, { members }: RoomState): void {
    const unseen = this.hidden && members.length === 1;
    if (unseen === this.pausedByHiding || (unseen && match.recording.simulation.paused)) return;
    this.pausedByHiding = unseen;
    match.setPaused(unseen);
  }
}
