// The reliable channel carries fragments: one byte that says what the fragment is, then up to 16 KiB less that byte.
import { concatBytes } from '@noble/hashes/utils.js';

/** A message is any number of `MORE` fragments and then one that names whose it is. */
const MORE = 0;
export const ROOM = 1;
export const MATCH = 2;
/** These have no body, and may come between the fragments of a message. */
export const PING = 3;
export const PONG = 4;

/** The most that every browser takes in one message. */
export const FRAGMENT_BYTES = 16 * 1024;
/** A match sends up to 4 MB at once: the two states of a desync report. */
export const MAX_MESSAGE_BYTES = 5 * 1024 * 1024;

export interface Message {
  tag: typeof ROOM | typeof MATCH;
  bytes: Uint8Array;
}

export function makeFragments({ tag, bytes }: Message): Uint8Array[] {
  const fragments: Uint8Array[] = [];
  let start = 0;
  do {
    const body = bytes.subarray(start, (start += FRAGMENT_BYTES - 1));
    fragments.push(concatBytes(Uint8Array.of(start < bytes.length ? MORE : tag), body));
  } while (start < bytes.length);
  return fragments;
}

export class Assembler {
  private bodies: Uint8Array[] = [];

  /** The message that this fragment completes, if any. */
  add(fragment: Uint8Array): Message | 'incomplete' | 'malformed' {
    const tag = fragment[0];
    // Only a last fragment may be short, so the count of fragments bounds the memory.
    const fits =
      fragment.length <= FRAGMENT_BYTES && this.bodies.length * (FRAGMENT_BYTES - 1) < MAX_MESSAGE_BYTES;
    if (!fits || !(tag === ROOM || tag === MATCH || (tag === MORE && fragment.length === FRAGMENT_BYTES)))
      return 'malformed';
    this.bodies.push(fragment.subarray(1));
    return tag === MORE ? 'incomplete' : { tag, bytes: concatBytes(...this.bodies.splice(0)) };
  }
}
