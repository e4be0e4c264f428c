import { MAX_SEATS_PER_PEER } from '../../lockstep/limits.ts';
import { NONE, press } from '../../sim/toolkit/input.ts';

/** More than fingers manage between two frames; past it, the match is stalled and old taps are stale. */
const MAX_QUEUED_TAPS = 4;

/** `starting` and `resuming` are the countdowns. The second is part of the pause, in which inputs are ignored. */
export type SteeringMode = 'starting' | 'running' | 'paused' | 'resuming';

export interface Situation {
  /** For each of this device's seats in the match, the player whose controls steer it. */
  players: readonly number[];
  mode: SteeringMode;
}

/** Turns the presses and releases of keys, buttons and fingers into one input for each seat and frame. */
export class Steering {
  private readonly taps: number[][] = Array.from({ length: MAX_SEATS_PER_PEER }, () => []);
  /** By control, oldest first. */
  private readonly held = new Map<string, { seat: number; direction: number }>();
  /** The players whose controls have been used in this room. */
  readonly active = new Set<number>();

  constructor(readonly situation: () => Situation) {}

  /** `control` names the key or finger; `player` is the number of its key set or gamepad, from 0. */
  hold(control: string, player: number, direction: number): void {
    if (this.held.get(control)?.direction === direction) return;
    this.release(control);
    const { players, mode } = this.situation();
    const seat = players.length === 1 ? 0 : players.indexOf(player);
    if (direction === NONE || seat < 0) return;
    this.held.set(control, { seat, direction });
    this.active.add(player);
    if (mode === 'paused') return;
    // Of the keys tried out in a countdown, only the last is meant as a first move.
    this.taps[seat] = [...this.taps[seat], direction].slice(mode === 'running' ? -MAX_QUEUED_TAPS : -1);
  }

  release(control: string): void {
    this.held.delete(control);
  }

  reset(): void {
    this.held.clear();
    for (const queue of this.taps) queue.length = 0;
  }

  /** What `read` would give now. */
  peek(seat: number): number {
    if (this.taps[seat].length > 0) return press(this.taps[seat][0]);
    return [...this.held.values()].findLast((control) => control.seat === seat)?.direction ?? NONE;
  }

  read(seat: number): number {
    const { mode } = this.situation();
    if (mode === 'paused') this.taps[seat].length = 0;
    // A tap in the countdown waits for the first frame that the game will see.
    if (mode === 'resuming') return NONE;
    const input = this.peek(seat);
    this.taps[seat].shift();
    return input;
  }
}
