import { MAX_FRAMES } from '../../src/lockstep/limits.ts';
import { classicSnake } from '../../src/sim/classic-snake/index.ts';
import { botMoveFigure, figureKey, levelFigures, playBotMatch } from '../bot-matches.ts';
import type { Figure } from '../figure.ts';

const soloMatches = (count: number, given = {}) =>
  Array.from({ length: count }, (_, seed) => playBotMatch(classicSnake, ['hard'], seed, given));

export async function measure(): Promise<Figure[]> {
  const small = soloMatches(20, { width: 20, height: 20 });
  return [
    ...levelFigures(classicSnake),
    {
      key: figureKey(classicSnake.id, 'hardFills20x20'),
      value: small.filter(({ outcome }) => outcome?.winners.length === 1).length,
      target: { atLeast: 20 },
      method: 'Seeds out of 20 on which a lone hard bot fills a 20 × 20 board.',
    },
    {
      key: figureKey(classicSnake.id, 'hardFillFrames'),
      value: Math.max(...soloMatches(3).map(({ frame }) => frame)),
      target: { atMost: MAX_FRAMES - 1 },
      method: 'Frames that a lone hard bot takes to fill the default board, on the slowest of 3 seeds.',
    },
    // Two seats, because a bot searches only when it has a rival.
    botMoveFigure(classicSnake, { seats: 2 }),
  ];
}
