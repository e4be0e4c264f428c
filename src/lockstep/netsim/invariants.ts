import type { Stream } from '../match/messages.ts';
import type { Player } from '../match/player.ts';
import type { MatchEvent } from '../match/types.ts';
import type { Peer } from './peer.ts';
import type { World } from './world.ts';

export class Violation extends Error {}

const keyOf = ({ address, ticket }: Stream): string => `${address}#${ticket}`;

const isCorrupt = ({ match }: Peer): boolean => match.recording.simulation.state.fault !== 0;

/** What must hold after every step of every peer, whatever the network does. */
export class Invariants {
  /** Every input that each stream's player really gave, frame by frame and seat by seat. */
  private readonly sampled = new Map<string, number[]>();
  private readonly samplesOf = new WeakMap<Stream, number[]>();
  private readonly checkedViews = new WeakMap<Peer, object>();

  constructor(private readonly world: World) {}

  onSample(peer: Peer, input: number): void {
    this.samples(peer.player!.group.own.stream).push(input);
  }

  afterStep(peer: Peer, events: readonly MatchEvent[]): void {
    const { player } = peer;
    for (const event of events) {
      if (event.kind === 'abuse')
        throw new Violation(`${peer.address} took honest ${event.peer} for abusive`);
      if (event.kind === 'desync') this.checkAlarm(peer);
      if (event.kind === 'frame' && player) this.checkInputs(peer, player, event.frame);
    }
    if (!player || (events.length === 0 && this.checkedViews.get(peer) === player.group.view)) return;
    this.checkedViews.set(peer, player.group.view);
    this.checkOwnStream(peer, player);
    this.checkAgreement(peer, player);
  }

  private samples(stream: Stream): number[] {
    let samples = this.samplesOf.get(stream);
    if (!samples) {
      samples = this.sampled.get(keyOf(stream)) ?? [];
      this.sampled.set(keyOf(stream), samples);
      this.samplesOf.set(stream, samples);
    }
    return samples;
  }

  private checkAlarm(peer: Peer): void {
    if (!this.world.wasCorrupted)
      throw new Violation(`${peer.address} reported a desync, but there was none`);
  }

  /** A frame is confirmed only with every playing peer's real input for it. */
  private checkInputs(peer: Peer, { group }: Player, frame: number): void {
    const { log, simulation } = peer.match.recording;
    if (frame > log.length || frame < group.own.stream.firstFrame) return;
    for (const stream of group.view.streams) {
      if (frame < stream.firstFrame || frame > (stream.end?.lastFrame ?? Infinity)) continue;
      const samples = this.samples(stream);
      stream.seats.forEach((seat, i) => {
        const given = samples[(frame - stream.firstFrame) * stream.seats.length + i];
        const logged = log.inputAt(frame, seat);
        // A pause, and the first frame of a new seat, log nothing.
        const mayBeBlank = this.world.wasPaused || simulation.paused || frame === stream.firstFrame;
        if (given !== undefined && (logged === given || (logged === 0 && mayBeBlank))) return;
        throw new Violation(
          `${peer.address} confirmed frame ${frame} with input ${logged} for ${keyOf(stream)}, who gave ${given}`,
        );
      });
    }
  }

  /** No frame goes without an input and none gets two, and no seat has two players. */
  private checkOwnStream(peer: Peer, { group }: Player): void {
    const { stream, held } = group.own;
    if (this.samples(stream).length !== (held + 1 - stream.firstFrame) * stream.seats.length) {
      throw new Violation(`${peer.address} did not sample once for each seat and frame up to ${held}`);
    }
    let taken = 0;
    for (const { seats } of group.members) {
      for (const seat of seats) {
        if ((taken >> seat) & 1)
          throw new Violation(`two streams hold seat ${seat} in ${peer.address}'s view`);
        taken |= 1 << seat;
      }
    }
  }

  /** Two peers that still count each other as members have confirmed the same log. */
  private checkAgreement(peer: Peer, { group }: Player): void {
    for (const partner of group.partners) {
      const other = this.world.peerAt(partner.stream.address);
      const theirs = other?.isAlive ? other.player?.group : undefined;
      if (!other || !theirs || partner.shunned || theirs.own.stream.ticket !== partner.stream.ticket)
        continue;
      const mirror = theirs.byAddress(peer.address);
      if (!mirror || mirror.shunned || mirror.stream.ticket !== group.own.stream.ticket) continue;
      if (isCorrupt(peer) || isCorrupt(other)) continue;
      const [a, b] = [peer.match.recording, other.match.recording];
      const frame = Math.min(a.log.length, b.log.length);
      if (a.log.digestAt(frame) !== b.log.digestAt(frame) || a.hashAt(frame) !== b.hashAt(frame)) {
        throw new Violation(`members ${peer.address} and ${other.address} differ by frame ${frame}`);
      }
    }
  }
}
