import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { FRAME_MS } from '../../src/lockstep/limits.ts';
import { Match } from '../../src/lockstep/match/match.ts';
import { chromaSnake } from '../../src/sim/chroma-snake/index.ts';
import type { Figure } from '../figure.ts';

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
  const addresses = Array.from({ length: PEERS }, (_, i) => `p${i}.0`);
  const seats = addresses.map((name) => ({ name, owner: name }));
  const founders = addresses.map((address, seat) => ({ address, seats: [seat] }));
  const plan = { id: 1, setup: { settings: game.checkSettings({ seats: PEERS }), seed: 1, seats }, founders };
  let presses = 0;
  const readInput = () => (presses++ * 7) % 13;
  const matches = new Map(
    addresses.map((self) => [
      self,
      new Match({ game, plan, self, names: [], nowMs: 0, countdownMs: 0, readInput }),
    ]),
  );
  for (const [self, match] of matches)
    for (const peer of addresses) if (peer !== self) match.linkOpened(peer);

  let nowMs = 0;
  const playTo = (frame: number) => {
    while (matches.get(addresses[0])!.recording.log.length < frame) {
      nowMs += FRAME_MS / 2;
      for (const [from, match] of matches) {
        match.tick(nowMs);
        match.takeEvents();
        for (const { to, bytes } of match.takePackets()) matches.get(to)!.receive(from, bytes, nowMs);
      }
    }
  };
  const before = usedBytes();
  playTo(HOUR_FRAMES);
  const value = (usedBytes() - before) / matches.size / 1e6;
  const method =
    'Heap and typed arrays of one of four peers, log included, after an hour of Chroma Snake on virtual time.';
  return [{ key: 'heapGrowthMb', value, target: { atMost: 10 }, method }];
}
