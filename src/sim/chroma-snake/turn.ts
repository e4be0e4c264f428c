import type { CueSink } from '../../lockstep/game.ts';
import type { Chance } from './chance.ts';
import type { ChromaSnakeSettings } from './settings.ts';
import type { ChromaSnakeState } from './state.ts';

/**
 * What the stages of one frame share. These are the cues; `seat` is undefined where the snake is wild.
 *
 * | kind                              | seat           | cell            | value                     |
 * | --------------------------------- | -------------- | --------------- | ------------------------- |
 * | `bite`                            | the eater      | the one eaten   | the colour eaten          |
 * | `cut`                             | the victim     | the one eaten   | the segments that it lost |
 * | `points` (of seats only)          | the eater      | the one eaten   | the points scored         |
 * | `poison`                          | the poisoned   | its head's      | its head's colour         |
 * | `recolour`                        | the crawler    | its new head's  | the new colour            |
 * | `death` (of seats only)           | the dead       | its last head's | its head's colour         |
 * | `spawn`                           | the new head's | the new head's  | its colour                |
 * | `border-warning`, `border-change` |                |                 | the new mode              |
 * | `flood-warning`, `flood`          |                |                 |                           |
 * | `countdown`                       |                |                 | the seconds left          |
 *
 * In a `cut` or a `death`, `by` is the seat that bit. A death's `cause` is `eaten`, `poison` or `border`, and
 * a cut that kills has the cause `eaten` too.
 */
export interface Turn<S extends ChromaSnakeState = ChromaSnakeState> {
  readonly state: S;
  readonly settings: ChromaSnakeSettings;
  readonly cue: CueSink;
  readonly chance: Chance;
}
