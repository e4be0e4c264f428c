import { Match } from '../match/match.ts';
import { Player } from '../match/player.ts';
import type { PeerId } from '../peer-id.ts';
import type { MatchEvent, Packet } from '../match/types.ts';
import { withFaultField } from './probe-game.ts';
import type { World } from './world.ts';

/** What a hidden tab's timers are slowed to. */
const THROTTLED_TICK_MS = 1000;

export interface PeerOptions {
  /** The players here who want a seat. */
  names: string[];
  tickMs: number;
  /** How much faster than true time its clock runs: 0.001 is a millisecond a second. */
  drift: number;
  /** The chance that a seat's input differs from the frame before. */
  inputChange: number;
}

/** One page: a real Match, with a clock, a timer and a player of its own. */
export class Peer {
  readonly match: Match;
  isAlive = true;
  /** Its timer is slowed, so only arriving packets drive it. */
  isThrottled = false;
  /** While not zero, every step corrupts the state with this value. */
  lastingFault = 0;
  /** Sees each packet that it sends; returning false loses the packet. */
  intercept: ((packet: Packet) => boolean) | undefined;
  onEvent: ((event: MatchEvent) => void) | undefined;
  onSample: (() => void) | undefined;
  private frozenUntilMs = 0;
  private readonly backlog: (() => void)[] = [];
  private readonly clockOffsetMs: number;
  private readonly inputs: number[] = [];

  constructor(
    private readonly world: World,
    readonly address: PeerId,
    readonly options: PeerOptions,
  ) {
    const { dice, plan, game, countdownMs, timeline } = world;
    this.clockOffsetMs = dice.between(0, 1e7);
    this.match = new Match({
      game: withFaultField(game, () => this.lastingFault),
      plan,
      self: address,
      names: options.names,
      nowMs: this.clockMs,
      countdownMs,
      readInput: (seat) => this.readInput(seat),
    });
    const onTimer = (): void => {
      if (!this.isAlive) return;
      if (!this.isFrozen) this.tick();
      timeline.after(this.isThrottled ? THROTTLED_TICK_MS : options.tickMs, onTimer);
    };
    timeline.after(dice.between(0, options.tickMs), onTimer);
  }

  /** The simulator checks invariants that no caller needs to see, so it looks inside. */
  get player(): Player | undefined {
    const role = this.match['role'];
    return role instanceof Player ? role : undefined;
  }

  get isFrozen(): boolean {
    return this.world.timeline.nowMs < this.frozenUntilMs;
  }

  /** Like a closed laptop or a long pause: nothing runs, and what arrives waits. */
  freeze(durationMs: number): void {
    const { timeline } = this.world;
    this.frozenUntilMs = Math.max(this.frozenUntilMs, timeline.nowMs + durationMs);
    timeline.after(durationMs, () => {
      if (!this.isFrozen) for (const action of this.backlog.splice(0)) this.act(action);
    });
  }

  /** Runs something on the page, as soon as the page runs. */
  act(action: () => void): void {
    if (!this.isAlive) return;
    if (this.isFrozen) this.backlog.push(action);
    else {
      action();
      this.flush();
    }
  }

  deliver(from: PeerId, bytes: Uint8Array): void {
    this.act(() => {
      this.match.receive(from, bytes, this.clockMs);
      if (this.isThrottled || this.world.ticksOnArrival) this.match.tick(this.clockMs);
    });
  }

  private get clockMs(): number {
    return this.clockOffsetMs + this.world.timeline.nowMs * (1 + this.options.drift);
  }

  private tick(): void {
    this.match.tick(this.clockMs);
    this.flush();
  }

  private flush(): void {
    const events = this.match.takeEvents();
    this.world.afterStep(this, events);
    if (this.onEvent) events.forEach(this.onEvent);
    for (const packet of this.match.takePackets()) {
      if (this.intercept?.(packet) ?? true) this.world.mesh.send(this, packet);
    }
  }

  private readInput(seat: number): number {
    const { dice } = this.world;
    this.inputs[seat] ??= 0;
    if (dice.chance(this.options.inputChange))
      this.inputs[seat] = (this.inputs[seat] + dice.integer(1, 15)) % 16;
    this.world.invariants.onSample(this, this.inputs[seat]);
    if (seat === 0) this.onSample?.();
    return this.inputs[seat];
  }
}
