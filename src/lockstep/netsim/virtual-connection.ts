import type { Channel, Connection, ConnectionListener, RtcSignal } from '../transport/connection.ts';
import type { Machine } from './machine.ts';
import type { Network } from './network.ts';
import type { Path } from './path.ts';

/** How often a handshake tries a route again. */
const ROUTE_CHECK_MS = 200;

/** Sees what a machine sends; returning false loses it, and returning bytes sends those. */
export type Tap = (channel: Channel, bytes: Uint8Array, to: Machine) => boolean | Uint8Array;

/** One end of a WebRTC connection. Its session description is its index among all of them. */
export class VirtualConnection implements Connection {
  other: VirtualConnection | undefined;
  isOpen = false;
  private isDestroyed = false;
  private path: Path | undefined;
  private readonly networkAtStart: number;
  private readonly sdp: string;

  constructor(
    private readonly network: Network,
    private readonly all: VirtualConnection[],
    readonly machine: Machine & { tap?: Tap },
    initiator: boolean,
    readonly listener: ConnectionListener,
  ) {
    this.networkAtStart = machine.network;
    this.sdp = String(all.push(this) - 1);
    if (initiator) this.describe('offer');
  }

  signal(signal: RtcSignal): void {
    if (signal.type === 'candidate') return;
    this.other = this.all[Number(signal.sdp)];
    this.path = this.network.path(this.machine, this.other.machine);
    if (signal.type === 'offer') this.describe('answer');
    else this.findRoute(this.other);
  }

  send(channel: Channel, bytes: Uint8Array): void {
    const { other } = this;
    if (!this.isOpen || !other) return;
    const tapped = this.machine.tap?.(channel, bytes, other.machine) ?? true;
    if (tapped === false) return;
    this.carry(channel, bytes.length, () =>
      other.listener.received(channel, tapped === true ? bytes : tapped),
    );
  }

  bufferedBytes(): number {
    return this.machine.uplink.queuedBytes;
  }

  destroy(): void {
    const { other } = this;
    if (this.isOpen && other) this.carry('reliable', 0, () => other.listener.closed(false));
    this.isOpen = false;
    this.isDestroyed = true;
  }

  private get isOnItsNetwork(): boolean {
    return this.networkAtStart === this.machine.network;
  }

  private describe(type: 'offer' | 'answer'): void {
    this.network.surroundings.timeline.after(1, () =>
      this.machine.act(() => this.isDestroyed || this.listener.signal({ type, sdp: this.sdp })),
    );
  }

  private findRoute(other: VirtualConnection): void {
    if ([this, other].some((end) => end.isDestroyed || !end.machine.isAlive || !end.isOnItsNetwork)) return;
    if (this.path!.isCut || other.path!.isCut) {
      return this.network.surroundings.timeline.after(ROUTE_CHECK_MS, () => this.findRoute(other));
    }
    // The first message on each side's reliable channel, so that none overtakes it.
    for (const end of [this, other]) end.carry('reliable', 0, () => end.other!.open());
  }

  private open(): void {
    this.isOpen = true;
    this.listener.opened();
  }

  private carry(channel: Channel, byteCount: number, arrive: () => void): void {
    const other = this.other!;
    if (!this.isOnItsNetwork) return;
    const deliver = (): void => {
      if (!other.isDestroyed && other.isOnItsNetwork && (other.isOpen || channel === 'reliable')) arrive();
    };
    this.path!.send(channel, byteCount, () => other.machine.act(deliver));
  }
}
