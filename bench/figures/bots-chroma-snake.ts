import { chromaSnake } from '../../src/sim/chroma-snake/index.ts';
import { botMoveFigure, levelFigures } from '../bot-matches.ts';
import type { Figure } from '../figure.ts';

export async function measure(): Promise<Figure[]> {
  return [...levelFigures(chromaSnake), botMoveFigure(chromaSnake)];
}
