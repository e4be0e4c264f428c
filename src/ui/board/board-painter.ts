import type { Cue } from '../../lockstep/game.ts';
import type { SoundName } from '../sound/tones.ts';
import type { Box } from './layout.ts';
import type { BoardSource } from './source.ts';

export interface PaintRequest {
  source: BoardSource;
  /** Of the frames confirmed since the last paint. */
  cues: readonly Cue[];
  box: Box;
  nowMs: number;
  /** Honours a wish for reduced motion. */
  still: boolean;
}

export interface PaintResult {
  sounds: { cue: Cue; sound: SoundName | undefined }[];
  /** What is left of the countdown on show. */
  countdownMs: number;
  /** Whether this paint does not follow on from the one before. */
  jumped: boolean;
}

/** Paints one game on one canvas, which it also sizes. */
export interface BoardPainter {
  paint(request: PaintRequest): PaintResult;
}

export function showCanvasAt(canvas: HTMLCanvasElement, pixelRatio: number): void {
  canvas.style.width = `${canvas.width / pixelRatio}px`;
  canvas.style.height = `${canvas.height / pixelRatio}px`;
}
