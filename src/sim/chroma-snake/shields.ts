// Rules 2: a player's new head is safe while its player finds it. What that does to a press is in moves.ts.
import { NONE } from '../toolkit/input.ts';
import { SECOND } from '../toolkit/integers.ts';
import { framesSinceMove, type Rules2State } from './state.ts';

export const SHIELD_FRAMES = 4 * SECOND;

/** A bite ends the shield, or a new head could hunt without risk. */
export function updateShields(state: Rules2State): void {
  const { seatShieldFrames } = state;
  for (let seat = 0; seat < state.seats; seat++) {
    const isNew = state.snakeHeading[seat] === NONE && framesSinceMove(state, seat) === 0;
    if (state.snakeLength[seat] !== 1) seatShieldFrames[seat] = 0;
    else if (isNew) seatShieldFrames[seat] = SHIELD_FRAMES;
    else if (seatShieldFrames[seat] > 0) seatShieldFrames[seat]--;
  }
}
