import { fromByteArray, toByteArray } from 'base64-js';
import { deflateSync, inflateSync } from 'fflate';
import { FRAMES_PER_SECOND, MAX_INPUT, MAX_SEATS } from '../limits.ts';
import type { Log } from '../log.ts';
import { damaged } from './document.ts';

/** Inputs are packed a minute at a time, so neither saving nor opening a long match takes one long step. */
export const BLOCK_FRAMES = 60 * FRAMES_PER_SECOND;

/** Base64 takes 4 characters for 3 bytes, and DEFLATE adds a few bytes to what it cannot shrink. */
export const MAX_BLOCK_LENGTH = (BLOCK_FRAMES * MAX_SEATS * 3) / 2;

/** A live match is saved every few seconds, and a log only grows, so its whole minutes are packed once. */
const wholeBlocks = new WeakMap<Log, string[]>();

/** Seat after seat, since a seat's inputs repeat themselves more than its neighbour's. */
function packBlock(log: Log, index: number): string {
  const before = index * BLOCK_FRAMES;
  const frames = Math.min(BLOCK_FRAMES, log.length - before);
  const seats = log.frameAt(before + frames).inputs.length;
  const bytes = new Uint8Array(seats * frames);
  for (let seat = 0; seat < seats; seat++) {
    for (let i = 0; i < frames; i++) bytes[seat * frames + i] = log.inputAt(before + i + 1, seat);
  }
  return fromByteArray(deflateSync(bytes));
}

export function packLog(log: Log): string[] {
  const whole = wholeBlocks.get(log) ?? [];
  wholeBlocks.set(log, whole);
  while ((whole.length + 1) * BLOCK_FRAMES <= log.length) whole.push(packBlock(log, whole.length));
  return log.length % BLOCK_FRAMES === 0 ? [...whole] : [...whole, packBlock(log, whole.length)];
}

/** Never holds more than `length` inputs, however far the block would inflate. */
export function unpackBlock(block: string, length: number): Uint8Array {
  let bytes: Uint8Array;
  try {
    // The spare byte shows a block that is too long.
    bytes = inflateSync(toByteArray(block), { out: new Uint8Array(length + 1) });
  } catch {
    throw damaged('its log cannot be unpacked');
  }
  if (bytes.length !== length) throw damaged('its log does not fit its frames and seats');
  if (bytes.some((input) => input > MAX_INPUT)) throw damaged(`its log holds an input over ${MAX_INPUT}`);
  return bytes;
}
