import { composeFrame, hasEnded, stepFrame, type Simulation } from '../simulation.ts';
import { copyState } from '../state.ts';
import { nextEvents, type Schedule } from './schedule.ts';

/** The throw-away copy that the screen shows while a frame is late. It is never hashed, sent or logged. */
export class Speculation {
  private copy: Simulation | undefined;
  /** What the copy grew from, and the inputs that it has run on since. */
  private base: { confirmed: Simulation; schedule: Schedule; frame: number } | undefined;
  private guesses: string[] = [];

  /** Whether a copy has been shown that the confirmed frame has yet to reach. */
  isAheadOf(confirmed: Simulation): boolean {
    return this.base?.confirmed === confirmed && this.copy!.frame > confirmed.frame;
  }

  /** The copy at `frame`. It runs again from the confirmed state only when a guess has proved wrong. */
  runTo(
    frame: number,
    confirmed: Simulation,
    schedule: Schedule,
    inputsAt: (frame: number) => number[],
  ): Simulation {
    const { base, guesses } = this;
    const holds =
      this.isAheadOf(confirmed) &&
      base!.schedule === schedule &&
      guesses.every((guess, i) => guess === inputsAt(base!.frame + 1 + i).join());
    if (!holds) {
      this.copy = { ...confirmed, state: copyState(confirmed.state, this.copy?.state) };
      this.base = { confirmed, schedule, frame: confirmed.frame };
      this.guesses = [];
    } else {
      guesses.splice(0, confirmed.frame - base!.frame);
      base!.frame = confirmed.frame;
    }
    const copy = this.copy!;
    try {
      while (copy.frame < frame && !hasEnded(copy)) {
        const inputs = inputsAt(copy.frame + 1);
        this.guesses.push(inputs.join());
        stepFrame(copy, composeFrame(copy, inputs, nextEvents(schedule, copy)));
      }
    } catch {
      // A guess may take the game where no real input does. If a real one does, the confirmed frame reports it.
      this.base = undefined;
      return confirmed;
    }
    return copy;
  }
}
