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
  private packets = 0;
  private strikes = 0;

  constructor(private atMs: number) {}

  get isAbusive(): boolean {
    return this.strikes > MAX_STRIKES;
  }

  /** Returns false, with a strike, for a packet beyond the rate that any honest peer needs. */
  admit(byteCount: number, nowMs: number): boolean {
    const seconds = (nowMs - this.atMs) / 1000;
    this.atMs = nowMs;
    this.strikes = Math.max(0, this.strikes - seconds * STRIKES_PER_SECOND);
    this.packets = Math.max(0, this.packets - seconds * PACKETS_PER_SECOND);
    if (this.packets > PACKET_BURST) {
      this.strike();
      return false;
    }
    this.packets += 1 + byteCount / BYTES_PER_PACKET;
    return true;
  }

  strike(): void {
    this.strikes++;
  }
}
