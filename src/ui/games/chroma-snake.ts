import { longestWildLength, seatScore, wildScore } from '../../sim/chroma-snake/scoring.ts';
import type { ChromaSnakeSettings } from '../../sim/chroma-snake/settings.ts';
import {
  bodyCells,
  colourAt,
  headCell,
  isAlive,
  type ChromaSnakeState,
} from '../../sim/chroma-snake/state.ts';
import { NO_COLOUR } from '../../sim/toolkit/colours.ts';
import { NO_CELL } from '../../sim/toolkit/grid.ts';
import { deathBurst } from '../board/effects.ts';
import { shapedHead } from '../board/pieces.ts';
import type { GridRenderer, Standing } from '../board/game-renderer.ts';
import { COLOUR_MARKS, GREY, makeMark, VENOM } from '../board/palette.ts';
import { paint, paintNotices } from './chroma-snake-painter.ts';
import { MAX_GLIDE_FRAMES } from './chroma-snake-wildlife.ts';
import { describe, goal, status } from './chroma-snake-wording.ts';
import { foodChain } from './wording.ts';

const BUBBLE = makeMark('violet', VENOM, 'circle');
const WILD = makeMark('grey', GREY, 'star');

/** What decides the match comes last, as a narrow screen shows only that. */
function figures({ measure }: ChromaSnakeSettings, length: number, score: number): Standing['figures'] {
  const ranked = measure === 'final' ? [] : [{ label: measure === 'peak' ? 'Peak' : 'Points', value: score }];
  return [{ label: 'Length', value: length }, ...ranked];
}

function headColour(state: ChromaSnakeState, seat: number | undefined): number {
  return seat !== undefined && isAlive(state, seat) ? colourAt(state, headCell(state, seat)) : NO_COLOUR;
}

export const chromaSnakeRenderer: GridRenderer<ChromaSnakeState, ChromaSnakeSettings> = {
  title: 'Chroma Snake',
  tagline: 'Bite, dodge and change colour.',
  howToPlay: [
    'Tap a direction to take one step, or hold it to run.',
    'Red eats blue, blue eats green, green eats red. A bite makes you longer.',
    'Your own colour is poison. Crawl over the colour that eats you, and you take it on.',
    'The border changes between a wall, poison and a way through.',
  ],
  goal,
  demoSettings: { seats: 3, width: 16, height: 12, wildPerMinute: 900 },

  legend({ state }, seat) {
    const colour = headColour(state, seat);
    return [...foodChain(colour), ...(colour ? [{ label: 'Poisons you', mark: COLOUR_MARKS[colour] }] : [])];
  },
  standing: ({ state, settings }, seat) => ({
    mark: COLOUR_MARKS[headColour(state, seat)],
    out: !isAlive(state, seat),
    figures: figures(settings, state.snakeLength[seat], seatScore(state, settings, seat)),
  }),
  contender({ state, settings }) {
    const score = wildScore(state, settings);
    const shown = figures(settings, longestWildLength(state), score);
    return { name: 'Wild snake', score, mark: WILD, out: false, figures: shown };
  },
  status,
  swipeHolds: true,

  pieces: (state) =>
    [...Array(state.seats).keys()]
      .filter((seat) => isAlive(state, seat))
      .map((seat) => {
        const cells = bodyCells(state, seat);
        const marks = cells.map((cell) => COLOUR_MARKS[colourAt(state, cell)]);
        return { id: seat, seat, cells, marks, facing: state.snakeHeading[seat] };
      }),
  glideFrames: ({ moveFrames }) => Math.min(moveFrames, MAX_GLIDE_FRAMES),

  margin: 0.55,
  showsNames: () => true,
  paint,
  head: shapedHead,
  paintNotices,
  describe,
  crowns: true,
  react({ kind, seat, cell = NO_CELL, value = NO_COLOUR }) {
    const mark = COLOUR_MARKS[value];
    // Late in a match wild snakes do hundreds of things a second, of which only a bite shows, and faintly.
    if (seat === undefined && cell !== NO_CELL) {
      return kind === 'bite' ? { effect: { cell, ms: 220, mark, shards: [3, 0.4], minor: true } } : undefined;
    }
    switch (kind) {
      case 'bite':
        return { sound: 'eat', effect: { cell, ms: 450, mark, shards: [7, 1] } };
      case 'points':
        return { effect: { cell, ms: 500, text: `+${value}` } };
      case 'cut':
        return { sound: 'cut', effect: { cell, ms: 700, slash: true, text: `−${value}` } };
      case 'poison':
        return {
          sound: 'poison',
          effect: { cell, ms: 600, mark: BUBBLE, ring: [0.6, 0.9], shards: [6, 0.9], text: 'Poison' },
        };
      case 'recolour':
        return { sound: 'recolour', effect: { cell, ms: 500, mark, ring: [0.5, 1.7] } };
      case 'death':
        return { sound: 'death', effect: deathBurst(cell, mark) };
      case 'spawn':
        return { sound: 'spawn', effect: { cell, ms: 1200, mark, ring: [6, 0.7] } };
      case 'countdown':
        return { sound: 'count' };
      default:
        return { sound: kind.endsWith('-warning') ? 'warning' : 'change' };
    }
  },
};
