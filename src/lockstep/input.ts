import type { Game } from './game.ts';
import { INPUT_BITS } from './limits.ts';

/** An input is never negative, so it has one bit fewer than an int32. */
export const MAX_INPUT_BITS = 31;

export function inputBitsOf({ id, inputBits = INPUT_BITS }: Game): number {
  if (Number.isInteger(inputBits) && inputBits >= 1 && inputBits <= MAX_INPUT_BITS) return inputBits;
  throw new TypeError(`The game "${id}" has inputBits ${inputBits}; use 1 to ${MAX_INPUT_BITS}.`);
}

/** The game's largest input, which is also the mask of an input's bits. */
export function inputMask(game: Game): number {
  return -1 >>> (32 - inputBitsOf(game));
}

/** Says what is wrong with an input that `source`, such as "The bot of seat 1", gave. */
export function describeBadInput(game: Game, source: string, input: unknown): string {
  return (
    `${source} gave the input ${String(input)}, but "${game.id}" takes whole numbers from 0 to ` +
    `${inputMask(game)}; keep to those, or raise the game's inputBits.`
  );
}
