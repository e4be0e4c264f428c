// The reliable channel carries pieces: one byte that says what the piece is, then up to 16 KiB less that byte.
import { concatBytes } from '@noble/hashes/utils.js';

/** A message is any number of `MORE` pieces and then one that names whose it is. */
const MORE = 0;
export const ROOM = 1;
export const MATCH = 2;
/** These have no body, and may come between the pieces of a message. */
export const PING = 3;
export const PONG = 4;

/** The most that every browser takes in one message. */
export const PIECE_BYTES = 16 * 1024;
/** A match sends up to 4 MB at once: the two states of a desync report. */
export const MAX_MESSAGE_BYTES = 5 * 1024 * 1024;

export interface Message {
  tag: typeof ROOM | typeof MATCH;
  bytes: Uint8Array;
}

export function makePieces({ tag, bytes }: Message): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  let start = 0;
  do {
    const body = bytes.subarray(start, (start += PIECE_BYTES - 1));
    pieces.push(concatBytes(Uint8Array.of(start < bytes.length ? MORE : tag), body));
  } while (start < bytes.length);
  return pieces;
}

export class Assembler {
  private bodies: Uint8Array[] = [];

  /** The message that this piece completes, if any. */
  add(piece: Uint8Array): Message | 'incomplete' | 'malformed' {
    const tag = piece[0];
    // Only a last piece may be short, so the count of pieces bounds the memory.
    const fits = piece.length <= PIECE_BYTES && this.bodies.length * (PIECE_BYTES - 1) < MAX_MESSAGE_BYTES;
    if (!fits || !(tag === ROOM || tag === MATCH || (tag === MORE && piece.length === PIECE_BYTES)))
      return 'malformed';
    this.bodies.push(piece.subarray(1));
    return tag === MORE ? 'incomplete' : { tag, bytes: concatBytes(...this.bodies.splice(0)) };
  }
}
