export const NO_COLOUR = 0;
export const RED = 1;
export const GREEN = 2;
export const BLUE = 3;

export const COLOURS = [RED, GREEN, BLUE] as const;
export const COLOUR_NAMES = ['none', 'red', 'green', 'blue'] as const;

/** Red eats blue, blue eats green, green eats red. */
export function preyOf(colour: number): number {
  return ((colour + 1) % 3) + 1;
}

export function hunterOf(colour: number): number {
  return (colour % 3) + 1;
}
