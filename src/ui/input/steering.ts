import { MAX_SEATS_PER_PEER } from '../../lockstep/limits.ts';
import { NONE, press } from '../../sim/toolkit/input.ts';

/** More than fingers manage between two frames; past it, the match is stalled and old taps are stale. */
const MAX_QUEUED_TAPS = 4;

/** Turns the presses and releases of keys, buttons and fingers into one input for each seat and frame. */
export class Steering {
  private readonly taps: number[][] = Array.from({ length: MAX_SEATS_PER_PEER }, () => []);
  /** By control, oldest first. */
  private readonly held = new Map<string, { seat: number; direction: number }>();

  constructor(private readonly situation: () => { seatCount: number; countingDown: boolean }) {}

  /** `control` names the key or finger; `player` is the number of its key set or gamepad, from 0. */
  hold(control: string, player: number, direction: number): void {
    if (this.held.get(control)?.direction === direction) return;
    this.release(control);
    const { seatCount, countingDown } = this.situation();
    const seat = seatCount === 1 ? 0 : player;
    if (direction === NONE || seat >= seatCount) return;
    this.held.set(control, { seat, direction });
    // Of the keys tried out before the start, only the last is meant as a first move.
    this.taps[seat] = [...this.taps[seat], direction].slice(countingDown ? -1 : -MAX_QUEUED_TAPS);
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
    const input = this.peek(seat);
    this.taps[seat].shift();
    return input;
  }
}
