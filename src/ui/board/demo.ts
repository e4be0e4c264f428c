import type { Cue, Game } from '../../lockstep/game.ts';
import { FRAME_MS, FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import {
  applyFrame,
  composeFrame,
  hasEnded,
  startSimulation,
  type Simulation,
} from '../../lockstep/simulation.ts';
import { rendererOf } from '../catalog.ts';
import type { BoardSource } from './source.ts';

/** Played before the first paint, so that even the still picture shows a game under way. */
const HEAD_START_FRAMES = 5 * FRAMES_PER_SECOND;
/** Time out of view is not made up for. */
const MAX_FRAMES_PER_PAINT = 3;

/** A small board on which the computer plays for ever. It runs only while it is painted. */
export function demoSource(game: Game): BoardSource {
  const settings = game.checkSettings(rendererOf(game.id).demoSettings);
  const seats = Array.from({ length: settings.seats }, () => ({
    name: '',
    owner: '',
    bot: 'normal' as const,
  }));
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  const cues: Cue[] = [];
  let seed = 0;
  let simulation: Simulation | undefined;
  let dueFrames = 0;
  let lastMs = 0;

  function play(match: Simulation): void {
    try {
      applyFrame(match, composeFrame(match, []), (cue) => cues.push(cue));
    } catch {
      // It ends this demonstration. A real match is where a game's fault is told, with its replay.
      match.outcome = { winners: [] };
    }
  }

  function begin(): Simulation {
    const match = startSimulation(game, { settings, seed: ++seed, seats });
    while (match.frame < HEAD_START_FRAMES && !hasEnded(match)) play(match);
    return match;
  }

  return {
    preview: true,
    simulation: () => (simulation ??= begin()),
    ownSeats: () => [],
    frameFraction: () => dueFrames,
    countdownMs: () => 0,
    // The one call that comes once for each paint, so it is also the demo's clock.
    takeCues() {
      const nowMs = performance.now();
      if (!reducedMotion.matches) dueFrames += Math.min((nowMs - lastMs) / FRAME_MS, MAX_FRAMES_PER_PAINT);
      lastMs = nowMs;
      for (; dueFrames >= 1; dueFrames--) {
        if (simulation && !hasEnded(simulation)) play(simulation);
        else simulation = begin();
      }
      return cues.splice(0);
    },
  };
}
