import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { FRAME_MS } from '../../src/lockstep/limits.ts';
import { chromaSnake } from '../../src/sim/chroma-snake/index.ts';
import type { Figure } from '../figure.ts';
import { startMatch } from '../network/ours.ts';

const PEERS = 4;
const HOUR_FRAMES = 108_000;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** Typed arrays, which hold the log, are outside the heap proper. */
function usedBytes(): number {
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

export async function measure(): Promise<Figure[]> {
  // No match lasts an hour by its rules, so this one is never told that it is over.
  const game = { ...chromaSnake, outcome: () => undefined };
  const scenario = { peers: PEERS, conditions: { delayMs: 15 }, seed: 1, durationMs: Infinity };
  const { world, devices } = startMatch(scenario, game);
  for (const { options } of devices) options.tickMs = FRAME_MS / 2;
  const before = usedBytes();
  world.runUntil(() => devices[0].frame >= HOUR_FRAMES, Infinity, 1000);
  const value = (usedBytes() - before) / devices.length / 1e6;
  const method =
    'Heap and typed arrays of one of four whole sessions, log included, after an hour of Chroma Snake on virtual time.';
  return [{ key: 'heapGrowthMb', value, target: { atMost: 10 }, method }];
}
