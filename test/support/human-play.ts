import { Recording } from '../../src/lockstep/log.ts';
import { composeFrame, hasEnded } from '../../src/lockstep/simulation.ts';
import { headingOf } from '../../src/sim/classic-snake/state.ts';
import { directionOf, isPress, press } from '../../src/sim/toolkit/input.ts';
import { noise } from '../../src/sim/toolkit/random.ts';

/**
 * Plays a solo game of Classic Snake as fingers would: the computer picks the turns, but each is pressed at an
 * uneven time and then held for an uneven time, which compresses far worse than the computer's own inputs.
 * After `frames` nobody steers, so the snake crashes.
 */
export function playLikeAPerson(recording: Recording, frames: number, level = 'normal') {
  const { simulation, game } = recording;
  const { state, settings, seed } = simulation;
  let [held, releaseAt] = [0, 0];
  while (!hasEnded(simulation)) {
    const frame = simulation.frame + 1;
    const move = Math.floor(state.clock / settings.moveFrames);
    const decides =
      frame <= frames &&
      state.clock % settings.moveFrames === (noise(seed, move, 1) >>> 8) % settings.moveFrames;
    const ahead = { ...state, clock: (move + 1) * settings.moveFrames - 1 };
    const wish = decides ? game.bot(ahead, settings, { seat: 0, level, seed, frame }) : 0;
    const turns = isPress(wish) && directionOf(wish) !== headingOf(state, 0);
    if (turns) [held, releaseAt] = [directionOf(wish), frame + 2 + ((noise(seed, frame, 2) >>> 8) % 9)];
    recording.advance(composeFrame(simulation, [turns ? press(held) : frame < releaseAt ? held : 0]));
  }
  return recording;
}
