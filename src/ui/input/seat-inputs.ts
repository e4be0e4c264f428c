import { directionOf } from '../../sim/toolkit/input.ts';
import { turnClockwise } from '../board/geometry.ts';
import type { Steering } from './steering.ts';

/** The inputs that this device's seats give the game. Controls follow the screen; inputs are the board's. */
export class SeatInputs {
  /** Whether the board lies turned on screen. */
  turned = false;

  constructor(private readonly steering: Steering) {}

  read(localSeat: number): number {
    return this.toBoard(this.steering.read(localSeat));
  }

  /** What `read` would give now. */
  peek(localSeat: number): number {
    return this.toBoard(this.steering.peek(localSeat));
  }

  private toBoard(input: number): number {
    const direction = directionOf(input);
    return this.turned ? input - direction + turnClockwise(direction, -1) : input;
  }
}
