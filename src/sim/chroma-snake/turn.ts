import type { CueSink } from '../../lockstep/game.ts';
import type { ChromaSnakeSettings } from './settings.ts';
import type { ChromaSnakeState } from './state.ts';

/**
 * What the stages of one frame share. These are the cues; `seat` is undefined where the snake is wild.
 *
 * | kind                              | seat           | cell            | value                     |
 * | --------------------------------- | -------------- | --------------- | ------------------------- |
 * | `bite`                            | the eater      | the one eaten   | the colour eaten          |
 * | `cut`                             | the victim     | the one eaten   | the segments that it lost |
 * | `poison`                          | the poisoned   | its head's      | its head's colour         |
 * | `recolour`                        | the crawler    | its new head's  | the new colour            |
 * | `death` (of seats only)           | the dead       | its last head's | its head's colour         |
 * | `spawn`                           | the new head's | the new head's  | its colour                |
 * | `border-warning`, `border-change` |                |                 | the new mode              |
 */
export interface Turn {
  readonly state: ChromaSnakeState;
  readonly settings: ChromaSnakeSettings;
  readonly cue: CueSink;
  /** Draws from the match's generator: a uniform integer from 0 to `bound - 1`. */
  readonly below: (bound: number) => number;
}
