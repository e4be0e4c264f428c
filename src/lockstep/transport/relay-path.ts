import { addressBytes, RELAY_HEADER_BYTES } from '../../../signaling/protocol.ts';
import { TokenBucket } from '../../../signaling/token-bucket.ts';
import type { PeerId } from '../peer-id.ts';
import type { Channel } from './connection.ts';
import { makeNumber, readUint32, type Status } from './framing.ts';
import type { Outbox } from './outbox.ts';
import type { SignalingClient } from './signaling-client.ts';

const PING_INTERVAL_MS = 250;
/** Inputs are dropped once pongs are this much later than at best, as they would only lengthen a queue. */
const MAX_QUEUE_MS = 750;
/** The best round trip creeps up by this with each pong, so that a path that got slower for good is used. */
const CREEP_MS = 5;
/** Inputs share the socket with fragments, and wait behind as many as are in flight. */
const WINDOW_BYTES = 32 * 1024;
/** The server's header, then the id of the link. */
const HEADER_BYTES = RELAY_HEADER_BYTES + 4;

/** The way through the server to one peer. It keeps order, but may drop anything. */
export interface RelayPort {
  /** The server relays, and both ends have a socket. */
  available(): boolean;
  send(channel: Channel, bytes: Uint8Array, prefix?: Uint8Array): void;
}

export function relayPort(signaling: SignalingClient, peer: PeerId, linkId: number): RelayPort {
  let header: Uint8Array | undefined;
  return {
    available: () => signaling.relays && signaling.roster.includes(peer),
    send(channel, bytes, prefix) {
      header ??= Uint8Array.of(0, ...addressBytes(peer), linkId >>> 24, linkId >>> 16, linkId >>> 8, linkId);
      const packet = new Uint8Array(HEADER_BYTES + (prefix?.length ?? 0) + bytes.length);
      packet.set(header);
      packet[0] = Number(channel === 'fast');
      if (prefix) packet.set(prefix, HEADER_BYTES);
      packet.set(bytes, packet.length - bytes.length);
      signaling.sendPacket(packet);
    },
  };
}

/** Undefined for a packet of an earlier link to the same peer. */
export function unwrapRelayed(packet: Uint8Array, linkId: number): Uint8Array | undefined {
  const isOurs = packet.length >= HEADER_BYTES && readUint32(packet, RELAY_HEADER_BYTES) === linkId;
  return isOurs ? packet.subarray(HEADER_BYTES) : undefined;
}

/** A link's path through the server, and whether its pings come back in time. */
export class RelayPath {
  /** The number of the next fragment to come in. */
  nextIn = 0;
  pingDueMs = 0;
  private bestRoundTripMs = Infinity;
  private worksUntilMs = -Infinity;
  private rewoundMs = -Infinity;
  /** Pongs count against this peer's own limit at the server. */
  private readonly pongs = new TokenBucket(40, 20);

  constructor(readonly port: RelayPort) {}

  works(nowMs: number): boolean {
    return nowMs < this.worksUntilMs;
  }

  socketChanged(): void {
    this.pingDueMs = 0;
    this.bestRoundTripMs = Infinity;
  }

  ping(frame: Uint8Array, nowMs: number): void {
    this.pingDueMs = nowMs + PING_INTERVAL_MS;
    if (this.port.available()) this.port.send('reliable', frame);
  }

  pong(frame: Uint8Array, nowMs: number): void {
    if (this.pongs.take(nowMs)) this.port.send('reliable', frame);
  }

  ponged({ stampMs }: Status, nowMs: number): void {
    this.bestRoundTripMs = Math.min(this.bestRoundTripMs + CREEP_MS, nowMs - stampMs);
    this.worksUntilMs = stampMs + this.bestRoundTripMs + PING_INTERVAL_MS + MAX_QUEUE_MS;
  }

  /** The path keeps order, so a ping that overtook a fragment proves it lost, with no timer to tune. */
  repair(outbox: Outbox, { stampMs, sent, received }: Status, nowMs: number): void {
    if (received >= sent || stampMs <= this.rewoundMs) return;
    this.rewoundMs = nowMs;
    outbox.rewind();
  }

  pump(outbox: Outbox): void {
    while (outbox.hasUnsent && outbox.bytesInFlight < WINDOW_BYTES && this.port.available()) {
      const number = makeNumber(outbox.next);
      this.port.send('reliable', outbox.take(), number);
    }
  }
}
