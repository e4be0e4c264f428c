import type { ClassicSettings } from '../../sim/classic-snake/settings.ts';
import { headingOf, isAlive, segmentsOf, type ClassicState } from '../../sim/classic-snake/state.ts';
import { NO_CELL } from '../../sim/toolkit/grid.ts';
import { deathBurst } from '../board/effects.ts';
import type { GridRenderer } from '../board/game-renderer.ts';
import { describe, goal, status } from './classic-snake-wording.ts';
import { SEAT_MARKS } from '../board/palette.ts';
import { APPLE, appleSprite, BRICK, head, paint, paintNotices } from './classic-snake-painter.ts';

export const classicSnakeRenderer: GridRenderer<ClassicState, ClassicSettings> = {
  title: 'Classic Snake',
  tagline: 'Apples, bricks and an ever longer tail.',
  howToPlay: [
    'The snake never stops: you only steer.',
    'An apple gives 10 points and one more segment.',
    'Alone, play for the ten best, until you crash into the bricks or yourself.',
  ],
  goal,
  demoSettings: { seats: 1, width: 15, height: 11 },

  legend: ({ seats }, seat) => [
    ...(seat !== undefined && seats.length > 1 ? [{ label: 'You', mark: SEAT_MARKS[seat] }] : []),
    { label: 'Eat apples', mark: APPLE },
    { label: 'Avoid bricks and snakes', mark: BRICK },
  ],
  seatMark: (seat) => SEAT_MARKS[seat],
  standing: ({ state }, seat) => ({
    mark: SEAT_MARKS[seat],
    out: !isAlive(state, seat),
    figures: [{ label: 'Score', value: state.scores[seat] }],
  }),
  status,

  pieces: (state, settings) =>
    [...state.lengths.keys()]
      .filter((seat) => state.lengths[seat] > 0)
      .map((seat) => {
        const cells = segmentsOf(state, settings, seat);
        const marks = cells.map(() => SEAT_MARKS[seat]);
        // The eyes answer a press at once, before the move that makes the turn.
        const facing = state.firstTurns[seat] || headingOf(state, seat);
        return { id: seat, seat, cells, marks, facing, halted: !isAlive(state, seat) };
      }),
  glideFrames: ({ moveFrames }) => moveFrames,

  margin: 1,
  showsNames: ({ seats }) => seats > 1,
  cellUnitPx: 10,
  paint,
  head,
  paintNotices,
  describe,
  crowns: true,
  react({ kind, seat = 0, cell = NO_CELL, value }) {
    if (kind === 'apple') {
      return {
        sound: 'eat',
        effect: { cell, ms: 600, mark: APPLE, shards: [6, 1.1], text: `+${value}`, eaten: appleSprite },
      };
    }
    if (kind === 'countdown') return { sound: 'count' };
    if (kind === 'spawn')
      return { sound: 'spawn', effect: { cell, ms: 700, mark: SEAT_MARKS[seat], ring: [3, 0.7] } };
    return {
      sound: 'death',
      effect: deathBurst(cell, SEAT_MARKS[seat]),
    };
  },
};
