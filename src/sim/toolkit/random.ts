import xor128 from 'seedrandom/lib/xor128.js';

/** Draws an integer from 0 to `bound - 1`. */
export type Below = (bound: number) => number;

/** The generator's four words, to be kept in a game's state. */
export function seedRandom(seed: number): Int32Array {
  // A string, because xor128 gives zeros for ever from the integer 0.
  const { x, y, z, w } = xor128(`seed:${seed}`, { state: true }).state();
  return Int32Array.of(x, y, z, w);
}

/** Making a generator costs 64 discarded draws, so the last one is used again while its words are wanted. */
let idle: ReturnType<typeof xor128> | undefined;

function generatorAt([x, y, z, w]: Int32Array): ReturnType<typeof xor128> {
  const [generator, at] = [idle, idle?.state()];
  idle = undefined;
  const isThere = at?.x === x && at.y === y && at.z === z && at.w === w;
  return generator && isThere ? generator : xor128(0, { state: { x, y, z, w } });
}

/** Lends `use` the generator, then stores its words again. For many draws it is faster than `randomBelow`. */
export function withRandom<T>(words: Int32Array, use: (below: Below) => T): T {
  const generator = generatorAt(words);
  const result = use((bound) => {
    if (!(bound >= 1 && bound <= 0x80000000)) throw new RangeError(`cannot draw a number below ${bound}`);
    // Draws from the last, incomplete multiple of `bound` would favour small results.
    const limit = 0x80000000 - (0x80000000 % bound);
    for (;;) {
      const draw = generator.int32() >>> 1;
      if (draw < limit) return draw % bound;
    }
  });
  const { x, y, z, w } = generator.state();
  words.set([x, y, z, w]);
  idle = generator;
  return result;
}

/** A uniform integer from 0 to `bound - 1`. */
export function randomBelow(words: Int32Array, bound: number): number {
  return withRandom(words, (below) => below(bound));
}

export function shuffle<T extends number[] | Int32Array>(words: Int32Array, items: T): T {
  return withRandom(words, (below) => {
    for (let i = items.length - 1; i > 0; i--) {
      const j = below(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
    return items;
  });
}

/** A hash of its arguments, from 0 to 2^31 - 1: chance that changes no state, as a bot needs. */
export function noise(seed: number, frame: number, seat: number, salt = 0): number {
  let hash = 0x2545f491;
  for (const word of [seed, frame, seat, salt]) {
    hash = Math.imul(hash ^ word, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    hash ^= hash >>> 16;
  }
  return hash >>> 1;
}
