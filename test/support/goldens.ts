import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseReplay } from '../../src/lockstep/replay/file.ts';
import { Playback } from '../../src/lockstep/replay/playback.ts';
import { games } from '../../src/sim/games.ts';
import { GOLDEN_FOLDER } from '../golden/files.ts';

export const goldenText = (name) => readFileSync(join(GOLDEN_FOLDER, name), 'utf8');

/** A golden replay, loaded to its end. */
export function playGolden(name, observe = undefined) {
  const playback = new Playback(parseReplay(goldenText(name), games), observe);
  playback.load(Infinity);
  return playback;
}
