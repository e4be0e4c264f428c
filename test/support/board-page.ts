// Runs in a browser: boards that stand alone, on matches that the computer plays. See board-studio.ts.
import { findGame } from '../../src/lockstep/catalog.ts';
import type { Cue } from '../../src/lockstep/game.ts';
import { applyFrame, composeFrame, hasEnded, startSimulation } from '../../src/lockstep/simulation.ts';
import { games } from '../../src/sim/games.ts';
import '../../src/ui/board/board.ts';
import { demoSource } from '../../src/ui/board/demo.ts';
import { Renderer } from '../../src/ui/board/renderer.ts';
import './renderers.ts';
import { playSound, setMuted } from '../../src/ui/sound/sound.ts';

const NAMES = 'Ruby Fern Sky Amber Iris Jade Coral Slate'.split(' ');

/** A source that moves only when `play` is called. */
function botMatch(id: string, given = {}, seed = 1, own: number[] = []) {
  const game = findGame(games, id)!;
  const settings = game.checkSettings(given);
  const seats = Array.from({ length: settings.seats }, (_, seat) => ({
    name: NAMES[seat % NAMES.length],
    owner: '',
    bot: 'normal' as const,
  }));
  const simulation = startSimulation(game, { settings, seed, seats });
  const cues: Cue[] = [];
  return {
    simulation: () => simulation,
    ownSeats: () => own,
    frameFraction: () => 0,
    countdownMs: () => 0,
    takeCues: () => cues.splice(0),
    play(frames: number) {
      for (; frames > 0 && !hasEnded(simulation); frames--) {
        applyFrame(simulation, composeFrame(simulation, []), (cue) => cues.push(cue));
      }
    },
  };
}

const studio = { games, botMatch, demoSource, Renderer, playSound, setMuted };
Object.assign(window, { studio });

declare global {
  interface Window {
    studio: typeof studio;
  }
}
