import { TokenBucket } from '../../../signaling/token-bucket.ts';

/** A relay for fifteen lossy links sends about 900 packets a second; a waking tab gets seconds of them at once. */
const PACKETS_PER_SECOND = 2000;
const PACKET_BURST = 8000;

/** A large packet counts as one more for each of these. */
const BYTES_PER_PACKET = 4096;

/** An honest peer's packet can look wrong now and then, when it has been very long on its way. */
const STRIKES_PER_SECOND = 1;
const MAX_STRIKES = 100;

/** How one linked peer has behaved lately. */
export class Conduct {
  isAbusive = false;
  private readonly packets = new TokenBucket(PACKET_BURST, PACKETS_PER_SECOND);
  private readonly strikes = new TokenBucket(MAX_STRIKES, STRIKES_PER_SECOND);

  /** Returns false, with a strike, for a packet beyond the rate that any honest peer needs. */
  admit(byteCount: number, nowMs: number): boolean {
    const isAllowed = this.packets.take(nowMs, 1 + byteCount / BYTES_PER_PACKET);
    if (!isAllowed) this.strike(nowMs);
    return isAllowed;
  }

  strike(nowMs: number): void {
    this.isAbusive ||= !this.strikes.take(nowMs);
  }
}
