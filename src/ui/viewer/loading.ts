import type { Playback } from '../../lockstep/replay/playback.ts';

/** Of each animation frame, so that the page answers while a long match loads. */
const BUDGET_MS = 10;
/** Between looks at the clock. */
const SLICE_FRAMES = 10;

/** Loads as much as one animation frame can spare. */
export function loadForAWhile(playback: Playback): void {
  const untilMs = performance.now() + BUDGET_MS;
  while (!playback.loaded && performance.now() < untilMs) playback.load(SLICE_FRAMES);
}
