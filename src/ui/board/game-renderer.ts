import type { TemplateResult } from 'lit';
import type { Cue, Settings, State } from '../../lockstep/game.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import type { Grid } from '../../sim/toolkit/grid.ts';
import type { SeatInputs } from '../input/seat-inputs.ts';
import type { SoundName } from '../sound/tones.ts';
import type { Effect } from './effects.ts';
import type { Glide, Piece } from './glide.ts';
import type { Mark } from './palette.ts';
import type { BoardSource } from './source.ts';
import type { Sprite, Stage } from './stage.ts';

/** A simulation that is known to be of one game. */
export type SimulationOf<S extends State = State, T extends Settings = Settings> = Simulation & {
  state: S;
  settings: T;
};

/** Every game's settings give the size of its board. */
export function gridOf({ settings }: Simulation): Grid {
  return settings as Settings & Grid;
}

/** What one paint shows. */
export interface Scene<S extends State = State, T extends Settings = Settings> {
  /** As confirmed. Deaths, scores and notices come from here. */
  simulation: SimulationOf<S, T>;
  /** The state at the moment that the glides show, for whatever else moves. In a live match it is a guess. */
  ahead: S;
  ownSeats: readonly number[];
  /** The pieces where they are on screen, the own ones last. */
  glides: readonly Glide[];
  /** How far time has run toward the next frame, from 0 to 1; Infinity while everything is at rest. */
  fraction: number;
  /** The slow on and off of every warning; always on under reduced motion. */
  blink: boolean;
}

export interface LegendEntry {
  label: string;
  mark: Mark;
}

export interface Standing {
  mark: Mark;
  /** Dead or crashed for now. */
  out: boolean;
  /** The last is the score. A small screen shows only that, and one that is `pending`: not yet added to it. */
  figures: { label: string; value: number; pending?: boolean }[];
}

/** Something that holds no seat but can win, and so has a row in the standings. */
export interface Contender extends Standing {
  name: string;
  score: number;
}

/** A seat's name, or `you` for the only seat at this device. */
export type Namer = (seat: number, you: string) => string;

export interface Status {
  text: string;
  /** To be announced. It stays the same for as long as it holds. */
  warning?: string;
}

/** How a cue is seen and heard. */
export interface Reaction {
  effect?: Effect;
  sound?: SoundName;
}

/** What the page says about a game, around its board. */
export interface GameRenderer<S extends State = State, T extends Settings = Settings> {
  title: string;
  tagline: string;
  howToPlay: readonly string[];
  /** The last line of how to play, where it depends on the settings or the rules version. */
  goal?(settings: T, rules: number): string;
  /** The settings of the small board that plays itself. */
  demoSettings: Partial<T>;

  /** What the colours mean to a seat as it is now, or in general when there is none. */
  legend(simulation: SimulationOf<S, T>, seat: number | undefined): LegendEntry[];
  /** Set where each seat has a colour of its own. The lobby then offers the choice. */
  seatMark?: (seat: number) => Mark;
  standing(simulation: SimulationOf<S, T>, seat: number): Standing;
  contender?(simulation: SimulationOf<S, T>): Contender;
  status(simulation: SimulationOf<S, T>): Status;
  /** Set where a piece runs only while a direction is held: a swipe then holds it until the next touch. */
  swipeHolds?: boolean;
  /** Set where inputs are not the four directions. It lies over the board, in the place of the pad. */
  controls?(inputs: SeatInputs, source: BoardSource): TemplateResult;
}

/** A game whose board is made of cells. */
export interface GridRenderer<S extends State = State, T extends Settings = Settings> extends GameRenderer<
  S,
  T
> {
  pieces(state: S, settings: T): Piece[];
  /** How long a piece takes to glide to the next cell. */
  glideFrames(settings: T): number;

  /** The room around the cells, in cells. */
  margin: number;
  /** Set where cells come in whole multiples of one size, in CSS pixels. */
  cellUnitPx?: number;
  /** Whether the pieces carry their seats' names during play. */
  showsNames(settings: T): boolean;
  /** All but the pieces' heads, which go over the effects so that nothing hides them. */
  paint(stage: Stage, scene: Scene<S, T>): void;
  head(stage: Stage, scene: Scene<S, T>, glide: Glide): Sprite;
  /** What goes over everything else, on `stage.overlay`. A game that plays itself as decoration has none. */
  paintNotices?(stage: Stage, scene: Scene<S, T>): void;
  /** The game's own wait before a round. */
  countdownFrames?(state: S): number;
  react(cue: Cue, simulation: SimulationOf<S, T>): Reaction | undefined;
  /** A line for the feed. */
  describe?(cue: Cue, nameOf: Namer): string | undefined;
  /** Whether the piece of the seat that leads wears a crown. */
  crowns?: boolean;
}
