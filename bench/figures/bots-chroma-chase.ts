import { chromaChase } from '../../src/sim/chroma-chase/index.ts';
import { colourOfSeat, SEATS } from '../../src/sim/chroma-chase/state.ts';
import { COLOUR_NAMES } from '../../src/sim/toolkit/colours.ts';
import { botMoveFigure, figureKey, levelFigures, playBotMatch } from '../bot-matches.ts';
import type { Figure } from '../figure.ts';

const FAIRNESS_MATCHES = 600;

function colourFigures(): Figure[] {
  const wins = SEATS.map(() => 0);
  for (let seed = 0; seed < FAIRNESS_MATCHES; seed++) {
    const winners = playBotMatch(chromaChase, ['normal', 'normal', 'normal'], seed).outcome?.winners ?? [];
    for (const seat of winners) wins[seat] += 1 / winners.length;
  }
  return SEATS.map((seat) => ({
    key: figureKey(chromaChase.id, COLOUR_NAMES[colourOfSeat(seat)], 'winPercent'),
    value: (100 * wins[seat]) / FAIRNESS_MATCHES,
    target: { atLeast: 28, atMost: 39 },
    method: `This colour's share of ${FAIRNESS_MATCHES} seeded default matches between normal bots; a shared win is split.`,
  }));
}

export async function measure(): Promise<Figure[]> {
  return [
    ...levelFigures(chromaChase, { seats: SEATS.length, atLeast: 50 }),
    ...colourFigures(),
    botMoveFigure(chromaChase),
  ];
}
