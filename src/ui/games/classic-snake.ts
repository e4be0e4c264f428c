import type { ClassicSettings } from '../../sim/classic-snake/settings.ts';
import {
  framesLeft,
  hasComebacks,
  headingOf,
  isAlive,
  livingSeats,
  segmentsOf,
  type ClassicState,
} from '../../sim/classic-snake/state.ts';
import { NO_CELL } from '../../sim/toolkit/grid.ts';
import { deathBurst } from '../board/effects.ts';
import type { GridRenderer } from '../board/game-renderer.ts';
import { APPLE, appleSprite, BRICK, head, paint, paintNotices, SEAT_MARKS } from './classic-snake-painter.ts';
import { timedStatus } from './wording.ts';

export const classicSnakeRenderer: GridRenderer<ClassicState, ClassicSettings> = {
  title: 'Classic Snake',
  tagline: 'Apples, bricks and an ever longer tail.',
  howToPlay: [
    'The snake never stops: you only steer.',
    'An apple gives 10 points and one more segment.',
    'Alone, play for the ten best, until you crash into the bricks or yourself.',
  ],
  goal: ({ comeBack }) =>
    `Together, the highest score wins, and a crash ${comeBack ? 'costs three seconds and a quarter of your apples' : 'puts you out'}.`,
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
  status({ state, seats }) {
    if (seats.length === 1) return { text: `Length ${state.lengths[0]}` };
    const text = hasComebacks(state)
      ? 'Most points wins'
      : `${livingSeats(state).length} of ${seats.length} left`;
    return timedStatus(text, framesLeft(state));
  },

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
  describe({ kind, seat = 0, by, cause, value }, nameOf) {
    if (kind !== 'death') return undefined;
    const cost = value ? ` (−${value})` : '';
    if (by === seat) return `${nameOf(seat, 'You')} got in a tangle${cost}`;
    const other = by === undefined ? 'the wall' : nameOf(by, 'you');
    return `${nameOf(seat, 'You')} hit ${other}${cause === 'head-on' ? ' head-on' : ''}${cost}`;
  },
  crowns: true,
  react({ kind, seat = 0, cell = NO_CELL, value }) {
    if (kind === 'apple') {
      return {
        sound: 'eat',
        effect: { cell, ms: 600, mark: APPLE, shards: [6, 1.1], text: `+${value}`, eaten: appleSprite },
      };
    }
    if (kind === 'spawn')
      return { sound: 'spawn', effect: { cell, ms: 700, mark: SEAT_MARKS[seat], ring: [3, 0.7] } };
    return {
      sound: 'death',
      effect: deathBurst(cell, SEAT_MARKS[seat]),
    };
  },
};
