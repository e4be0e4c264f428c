// What a game from outside this repository gives the page, and gets from it. All of it is kept for good.
import type { Cue, Fields, Game, Settings, SettingValue, State } from '../../lockstep/game.ts';

/** `x` grows to the right and `y` downward. */
export interface Vector {
  x: number;
  y: number;
}

/** What one player's hands are doing. A press too short to last until the next frame counts for that frame. */
export interface Controls {
  /** The player's four keys, the left stick or cross, or a thumb on the left. At most 1 long, and 0 at rest. */
  move: Vector;
  /** The right stick, or a thumb on the right. At most 1 long, and undefined at rest. */
  aim: Vector | undefined;
  /** Where the mouse is, in the picture's units. Undefined until it has moved, and once a stick has aimed. */
  pointer: Vector | undefined;
  /** The player's action key, the mouse's button, a gamepad's A or right trigger, or a thumb on the right. */
  action: boolean;
  /** The `KeyboardEvent.code` of every key that is down, whoever's it is. */
  keys: ReadonlySet<string>;
}

/** What one paint shows. Nothing in it may be changed. */
export interface Scene<S = State, T = Settings> {
  /** In a live match it runs ahead on a guess at what the others press, so it may be corrected. */
  state: S;
  /** The state that was shown before, and how far from 0 to 1 the picture should be from that to `state`. */
  previous: S;
  fraction: number;
  /** What every player agrees on. Deaths and scores that are drawn from it are never taken back. */
  confirmed: S;
  settings: T;
  /** `colour` is the one in the standings; `own` is set for a seat that is played at this device. */
  seats: readonly { name: string; colour: string; own: boolean }[];
  /** The confirmed cues of the last two seconds, oldest first. None if the player wishes for reduced motion. */
  cues: readonly (Cue & { ageMs: number })[];
}

/** A game's rules, with its painter and its controls. */
export interface ArcadeGame<
  S extends { [Name in keyof S]: number | Int32Array } = State,
  T extends { seats: number } & { [Name in keyof T]: SettingValue } = Settings,
> extends Game<S, T> {
  title: string;
  /** Paragraphs for the lobby. The first is also on the home page. */
  howToPlay: readonly string[];
  /** The picture's size in units of the game's choosing. It is scaled to fit the window. */
  size(settings: Fields<T>): { width: number; height: number };
  /** Draws the picture on a cleared canvas, whose top left corner is 0, 0. Called for every refresh of the screen. */
  paint(context: CanvasRenderingContext2D, scene: Scene<Fields<S>, Fields<T>>): void;
  /** A line above the picture, such as the time left. */
  status?(state: Fields<S>, settings: Fields<T>): string;
  /** A seat's input for the next frame. `state` is the one on screen. Only the result is sent, so floats are safe. */
  input(controls: Controls, state: Fields<S>, seat: number, settings: Fields<T>): number;
  /** What fingers are: two sticks, which is the default, or a `pointer` whose touch is the `action`. */
  touch?: 'sticks' | 'pointer';
}
