import { bytesToHex } from '@noble/hashes/utils.js';

/** Unlike the rest of `crypto`, this also works on a plain-HTTP address. */
export function randomBytes(count: number): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(count));
}

export function randomHex(bytes: number): string {
  return bytesToHex(randomBytes(bytes));
}

export function randomUint32(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
