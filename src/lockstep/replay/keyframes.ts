import { FRAMES_PER_SECOND } from '../limits.ts';
import { copySimulation, type Simulation } from '../simulation.ts';

/** What a phone's tab can spare. Ten minutes of a default board fit with a keyframe every second or two. */
const BUDGET_BYTES = 64 * 1024 * 1024;

/** What the objects around a state's numbers take, roughly. */
const FIELD_OVERHEAD_BYTES = 100;

function sizeOf({ state }: Simulation): number {
  return Object.values(state).reduce<number>(
    (sum, value) => sum + FIELD_OVERHEAD_BYTES + (typeof value === 'number' ? 0 : value.byteLength),
    0,
  );
}

/** Evenly spaced copies of a simulation. When they outgrow their budget, every other one goes. */
export class Keyframes {
  private intervalFrames = FRAMES_PER_SECOND;
  private copies: Simulation[] = [];
  bytes = 0;

  constructor(private readonly budgetBytes = BUDGET_BYTES) {}

  /** To be called on every frame, from 0 on. */
  offer(simulation: Simulation): void {
    if (simulation.frame % this.intervalFrames !== 0) return;
    this.copies.push(copySimulation(simulation));
    this.bytes += sizeOf(simulation);
    while (this.bytes > this.budgetBytes && this.copies.length > 1) {
      this.intervalFrames *= 2;
      this.copies = this.copies.filter((_, i) => i % 2 === 0);
      this.bytes = this.copies.reduce((sum, copy) => sum + sizeOf(copy), 0);
    }
  }

  /** The last keyframe at or before a frame that was offered. Copy it before running it. */
  before(frame: number): Simulation {
    return this.copies[Math.floor(frame / this.intervalFrames)];
  }
}
