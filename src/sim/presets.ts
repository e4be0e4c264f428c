// What a host picks from before seeing any number: whole ways to play, and plain words for size and speed.
import type { SettingValue } from '../lockstep/game.ts';

/** A name for the values of some settings. */
export interface NamedSettings {
  name: string;
  settings: Readonly<Record<string, SettingValue>>;
}

/** Settings that it does not name are at their defaults. None of them is a size or a speed. */
export interface Preset extends NamedSettings {
  /** One line for a player. */
  summary: string;
  /** The rules version to play by; the newest if left out. */
  rules?: number;
}

/** Any preset goes with any size and any speed. In each list, exactly one entry is the game's default. */
export interface Presets {
  /** The default comes first. */
  presets: readonly Preset[];
  /** Smallest first. Each has room for six seats, or all that the game has. */
  sizes: readonly NamedSettings[];
  /** Slowest first. */
  speeds: readonly NamedSettings[];
}

const size = (name: string, width: number, height: number): NamedSettings => ({
  name,
  settings: { width, height },
});

/** By game id. */
export const PRESETS: Readonly<Record<string, Presets>> = {
  'chroma-snake': {
    presets: [
      { name: 'Standard', summary: 'Three minutes that end in a flood.', settings: {} },
      {
        name: 'Quick',
        summary: 'The flood comes after a minute or so.',
        settings: { wildDoublingSeconds: 20 },
      },
      { name: 'Non-stop', summary: 'Snakes never stand still: you only steer.', settings: { glide: true } },
      {
        name: 'Original',
        summary: 'The board slowly fills up, and only your length at the end counts.',
        rules: 1,
        settings: { measure: 'final' },
      },
    ],
    sizes: [size('Small', 24, 18), size('Medium', 32, 24), size('Large', 48, 36), size('Huge', 72, 54)],
    speeds: [
      { name: 'Slow', settings: { moveFrames: 5, wildMoveFrames: 15 } },
      { name: 'Normal', settings: { moveFrames: 3, wildMoveFrames: 10 } },
      { name: 'Fast', settings: { moveFrames: 2, wildMoveFrames: 7 } },
    ],
  },
  'chroma-chase': {
    presets: [
      { name: 'Original', summary: 'Five rounds.', settings: {} },
      {
        name: 'Quick',
        summary: 'Three rounds of at most a minute.',
        settings: { rounds: 3, roundSeconds: 60 },
      },
      {
        name: 'Wild walls',
        summary: 'A wall takes on a colour every second.',
        settings: { wallGapSeconds: 1 },
      },
    ],
    sizes: [size('Small', 19, 13), size('Medium', 27, 19), size('Large', 39, 27)],
    speeds: [
      { name: 'Slow', settings: { beatFrames: 6 } },
      { name: 'Normal', settings: { beatFrames: 4 } },
      { name: 'Fast', settings: { beatFrames: 3 } },
    ],
  },
  'classic-snake': {
    presets: [
      {
        name: 'Standard',
        summary: 'Alone, play until you crash. Together, two minutes, and a crashed snake comes back.',
        settings: {},
      },
      { name: 'Quick', summary: 'Together, one minute.', settings: { matchSeconds: 60 } },
      { name: 'Original', summary: 'Together, one crash and you are out.', rules: 1, settings: {} },
    ],
    sizes: [size('Small', 20, 20), size('Medium', 30, 30), size('Large', 44, 44)],
    speeds: [
      { name: 'Slow', settings: { moveFrames: 6 } },
      { name: 'Normal', settings: { moveFrames: 4 } },
      { name: 'Fast', settings: { moveFrames: 3 } },
      { name: 'Frantic', settings: { moveFrames: 2 } },
    ],
  },
};
