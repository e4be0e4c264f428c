import { concatBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';

/** Bytes from a peer that no honest peer would send. */
export class Malformed extends Error {}

/** Longer than any input packet, so writing needs no bounds check. */
const scratch = new Uint8Array(2048);

/** Writes one packet. Writers share a buffer, so finish one before starting the next. */
export class ByteWriter {
  private length = 0;

  /** Little-endian, keeping only the low `size` bytes. */
  fixed(value: number, size: number): void {
    for (let i = 0; i < size; i++) scratch[this.length++] = value >>> (8 * i);
  }

  /** Seven bits a byte, low bits first. */
  unsigned(value: number): void {
    for (; value >= 128; value = Math.floor(value / 128)) scratch[this.length++] = 128 + (value % 128);
    scratch[this.length++] = value;
  }

  /** Zigzag, so that small negative numbers stay short. */
  signed(value: number): void {
    this.unsigned(value < 0 ? -2 * value - 1 : 2 * value);
  }

  finish(): Uint8Array {
    return scratch.slice(0, this.length);
  }
}

export class ByteReader {
  private position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.position >= this.bytes.length;
  }

  fixed(size: number): number {
    if (this.position + size > this.bytes.length) throw new Malformed('the packet is cut short');
    let value = 0;
    for (let i = 0; i < size; i++) value |= this.bytes[this.position++] << (8 * i);
    return value;
  }

  unsigned(): number {
    let value = 0;
    for (let weight = 1; weight <= 2 ** 28; weight *= 128) {
      const byte = this.fixed(1);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw new Malformed('a number is too long');
  }

  signed(): number {
    const value = this.unsigned();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.position);
  }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function makeJson(header: ArrayLike<number>, value: unknown): Uint8Array {
  return concatBytes(Uint8Array.from(header), encoder.encode(JSON.stringify(value)));
}

/** Throws Malformed, and nothing else. */
export function parseJson<T>(schema: v.GenericSchema<unknown, T>, bytes: Uint8Array): T {
  try {
    return v.parse(schema, JSON.parse(decoder.decode(bytes)), { abortEarly: true });
  } catch (cause) {
    throw new Malformed('the message does not fit its schema', { cause });
  }
}
