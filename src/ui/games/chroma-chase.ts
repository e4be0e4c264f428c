import type { ChaseSettings } from '../../sim/chroma-chase/settings.ts';
import {
  colourOfSeat,
  COUNTDOWN,
  isAlive,
  NOT_ENDED,
  RESULT,
  roundFramesLeft,
  SEATS,
  type ChaseState,
} from '../../sim/chroma-chase/state.ts';
import { NO_COLOUR } from '../../sim/toolkit/colours.ts';
import { NO_CELL } from '../../sim/toolkit/grid.ts';
import { deathBurst } from '../board/effects.ts';
import { shapedHead } from '../board/pieces.ts';
import type { GridRenderer } from '../board/game-renderer.ts';
import { dotSprite, markOfSeat, paint, paintNotices, tell } from './chroma-chase-painter.ts';
import { foodChain, timedStatus } from './wording.ts';

export const chromaChaseRenderer: GridRenderer<ChaseState, ChaseSettings> = {
  title: 'Chroma Chase',
  tagline: 'Three in a maze: hunt one, flee the other.',
  howToPlay: [
    'You run until a wall stops you. Press early, and you turn at the next opening.',
    'Each dot is a point. Red eats blue, blue eats green, green eats red.',
    'Catch your prey and you take its points for the round.',
    'Walls of your colour let you through. Running into any other colour is deadly.',
    'Survivors bank their points, and the highest total wins.',
  ],
  demoSettings: { width: 21, height: 15, dotPercent: 100, rounds: 30 },

  legend(_, seat) {
    if (seat === undefined) return foodChain(NO_COLOUR);
    return [...foodChain(colourOfSeat(seat)), { label: 'You and your walls', mark: markOfSeat(seat) }];
  },
  seatMark: markOfSeat,
  standing: ({ state }, seat) => ({
    mark: markOfSeat(seat),
    out: !isAlive(state, seat),
    figures: [
      { label: 'Round', pending: true, value: state.roundScores[seat] },
      { label: 'Total', value: state.totals[seat] },
    ],
  }),
  status(simulation) {
    const { state, settings } = simulation;
    const text = `Round ${state.round} of ${settings.rounds}`;
    if (state.phase !== RESULT) return timedStatus(text, roundFramesLeft(state, settings));
    return {
      text,
      warning: tell(simulation)
        .map(({ what, points }) => `${what}. ${points}.`)
        .join(' '),
    };
  },

  pieces: (state) =>
    SEATS.map((seat) => ({
      id: state.round * SEATS.length + seat,
      seat,
      cells: [state.cells[seat]],
      marks: [markOfSeat(seat)],
      // The eyes answer a press at once, also while the turn waits for its opening.
      facing: state.waitingTurns[seat] || state.headings[seat],
      halted: state.ending !== NOT_ENDED,
    })),
  glideFrames: ({ beatFrames }) => beatFrames,

  margin: 0,
  // A name could hide a deadly wall, and each figure has a colour of its own.
  showsNames: () => false,
  paint,
  head: (stage, scene, glide) =>
    shapedHead(stage, scene, glide, isAlive(scene.simulation.state, glide.piece.seat)),
  paintNotices,
  countdownFrames: (state) => (state.phase === COUNTDOWN ? state.phaseFramesLeft : 0),
  react({ kind, seat = 0, cell = NO_CELL }) {
    switch (kind) {
      case 'dot':
        return { sound: 'dot', effect: { cell, ms: 400, eaten: dotSprite } };
      case 'death':
        return {
          sound: 'death',
          effect: deathBurst(cell, markOfSeat(seat)),
        };
      case 'round':
        return { sound: 'round' };
    }
  },
};
