import { directionOf, NONE } from '../../sim/toolkit/input.ts';
import { turnClockwise } from '../board/geometry.ts';
import type { Steering } from './steering.ts';

/** The inputs that this device's seats give the game. Controls follow the screen; inputs are the board's. */
export class SeatInputs {
  /** Whether the board lies turned on screen. */
  turned = false;
  /** Takes the place of the four directions, for a game that has controls of its own. */
  analog: ((localSeat: number) => number) | undefined;

  constructor(readonly steering: Steering) {}

  read(localSeat: number): number {
    return this.analog?.(localSeat) ?? this.toBoard(this.steering.read(localSeat));
  }

  /** The direction that `read` would give now. */
  peek(localSeat: number): number {
    return this.analog ? NONE : this.toBoard(this.steering.peek(localSeat));
  }

  private toBoard(input: number): number {
    const direction = directionOf(input);
    return this.turned ? input - direction + turnClockwise(direction, -1) : input;
  }
}
