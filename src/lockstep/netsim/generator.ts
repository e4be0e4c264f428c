import xor128 from 'seedrandom/lib/xor128.js';

/** All of a simulation's chance, from one seed. */
export class Generator {
  private readonly generator: { int32(): number };

  constructor(seed: number) {
    this.generator = xor128(`netsim:${seed}`, { state: true });
  }

  between(low: number, high: number): number {
    return low + ((this.generator.int32() >>> 0) / 2 ** 32) * (high - low);
  }

  /** From `low` to `high`, both included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return probability > 0 && this.between(0, 1) < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)];
  }
}
