import { fromByteArray, toByteArray } from 'base64-js';
import { deflateSync, inflateSync } from 'fflate';
import { FRAMES_PER_SECOND, MAX_SEATS } from '../limits.ts';
import type { Log } from '../log.ts';
import { damaged } from './document.ts';

/** Inputs are packed a minute at a time, so neither saving nor opening a long match takes one long step. */
export const BLOCK_FRAMES = 60 * FRAMES_PER_SECOND;

/** Four bytes an input. */
export const MAX_BLOCK_BYTES = 4 * BLOCK_FRAMES * MAX_SEATS;
/** Base64 takes 4 characters for 3 bytes, and DEFLATE adds a few to what it cannot shrink. */
export const MAX_BLOCK_LENGTH = (MAX_BLOCK_BYTES * 3) / 2;

const bytesOf = (inputBits: number): number => Math.ceil(inputBits / 8);

/** A live match is saved every few seconds, and a log only grows, so its whole minutes are packed once. */
const wholeBlocks = new WeakMap<Log, string[]>();

/** Byte after byte and seat after seat, since that puts side by side what repeats itself most. */
function packBlock(log: Log, index: number): string {
  const before = index * BLOCK_FRAMES;
  const frames = Math.min(BLOCK_FRAMES, log.length - before);
  const seats = log.frameAt(before + frames).inputs.length;
  const bytes = new Uint8Array(bytesOf(log.inputBits) * seats * frames);
  for (let at = 0, shift = 0; at < bytes.length; shift += 8) {
    for (let seat = 0; seat < seats; seat++) {
      for (let i = 1; i <= frames; i++) bytes[at++] = log.inputAt(before + i, seat) >> shift;
    }
  }
  return fromByteArray(deflateSync(bytes));
}

export function packLog(log: Log): string[] {
  const whole = wholeBlocks.get(log) ?? [];
  wholeBlocks.set(log, whole);
  while ((whole.length + 1) * BLOCK_FRAMES <= log.length) whole.push(packBlock(log, whole.length));
  return log.length % BLOCK_FRAMES === 0 ? [...whole] : [...whole, packBlock(log, whole.length)];
}

/** Never holds more than `length` bytes, however far the block would inflate. */
function inflateBlock(block: string, length: number): Uint8Array {
  let bytes: Uint8Array;
  try {
    // The spare byte shows a block that is too long.
    bytes = inflateSync(toByteArray(block), { out: new Uint8Array(length + 1) });
  } catch {
    throw damaged('its log cannot be unpacked');
  }
  if (bytes.length !== length) throw damaged('its log does not fit its frames and seats');
  return bytes;
}

function joinBytes(bytes: Uint8Array, count: number): Uint32Array {
  const inputs = new Uint32Array(count);
  for (let at = 0; at < bytes.length; at++) inputs[at % count] |= bytes[at] << (8 * Math.floor(at / count));
  return inputs;
}

/** The `count` inputs of a block that was packed with `inputBits`, none of them over `maxInput`. */
export function unpackBlock(
  block: string,
  count: number,
  inputBits: number,
  maxInput: number,
): ArrayLike<number> {
  const bytes = inflateBlock(block, count * bytesOf(inputBits));
  const inputs = bytes.length === count ? bytes : joinBytes(bytes, count);
  if (inputs.some((input) => input > maxInput)) throw damaged(`its log holds an input over ${maxInput}`);
  return inputs;
}
