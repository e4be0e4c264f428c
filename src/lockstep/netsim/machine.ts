import { Uplink } from './path.ts';
import type { Timeline } from './timeline.ts';

/** Something that runs code and has a network: a device or the server. */
export class Machine {
  readonly uplink: Uplink;
  isAlive = true;
  /** Counts changes of network. Sockets and connections of an earlier one are dead, and do not say so. */
  network = 0;
  private frozenUntilMs = 0;
  /** The processor time that the running action has used. */
  private workedMs = 0;
  private readonly backlog: (() => void)[] = [];

  constructor(protected readonly timeline: Timeline) {
    this.uplink = new Uplink(timeline);
  }

  get isFrozen(): boolean {
    return this.timeline.nowMs < this.frozenUntilMs;
  }

  /** Virtual time, plus the processor time that the running action has used. */
  get nowMs(): number {
    return this.timeline.nowMs + this.workedMs;
  }

  /** Nothing runs, and what arrives waits. */
  freeze(durationMs: number): void {
    this.frozenUntilMs = Math.max(this.frozenUntilMs, this.timeline.nowMs + durationMs);
    this.timeline.at(this.frozenUntilMs, () => {
      if (!this.isFrozen) for (const action of this.backlog.splice(0)) this.act(action);
    });
  }

  /** Takes it off the network, and returns the function that puts it back. */
  disconnect(): () => void {
    this.uplink.cuts++;
    return () => this.uplink.cuts--;
  }

  /** A closed laptop: frozen, and off the network. */
  sleep(durationMs: number): void {
    this.timeline.after(durationMs, this.disconnect());
    this.freeze(durationMs);
  }

  changeNetwork(): void {
    this.network++;
  }

  work(durationMs: number): void {
    this.workedMs += durationMs;
  }

  /** Runs something on this machine, as soon as it runs. */
  act(action: () => void): void {
    if (!this.isAlive) return;
    if (this.isFrozen) return void this.backlog.push(action);
    action();
    if (this.workedMs > 0) this.freeze(this.workedMs);
    this.workedMs = 0;
  }
}
