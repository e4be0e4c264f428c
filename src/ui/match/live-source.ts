import type { Cue } from '../../lockstep/game.ts';
import type { MatchView } from '../../lockstep/match/types.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import { directionOf, isPress, NONE } from '../../sim/toolkit/input.ts';
import type { BoardSource, Unconfirmed } from '../board/source.ts';
import type { SeatInputs } from '../input/seat-inputs.ts';
import type { PauseControl } from '../session/pause-control.ts';

/** A hidden tab paints nothing, and must not play minutes of effects when it is shown again. */
const MAX_WAITING_CUES = 64;

/** A running match, as the board sees it. */
export class LiveSource implements BoardSource {
  private cues: readonly Cue[] = [];

  constructor(
    private readonly match: MatchView,
    private readonly inputs: SeatInputs,
    private readonly pause: PauseControl,
  ) {}

  addCues(cues: readonly Cue[]): void {
    if (cues.length > 0) this.cues = [...this.cues, ...cues].slice(-MAX_WAITING_CUES);
  }

  takeCues(): readonly Cue[] {
    const { cues } = this;
    this.cues = [];
    return cues;
  }

  simulation(): Simulation {
    return this.match.recording.simulation;
  }

  ownSeats(): readonly number[] {
    return this.match.status().seats;
  }

  unconfirmed(): Unconfirmed {
    const { match } = this;
    const isRunning = !match.ended && this.countdownMs() === 0 && !this.simulation().paused;
    return { ...match.shown(), inputs: isRunning ? this.withUnsampledPress(match.inputsAhead()) : [] };
  }

  /** Adds a frame for any press that the match has yet to sample, so that it shows on the very next paint. */
  private withUnsampledPress(inputs: number[][]): number[][] {
    const seats = this.ownSeats();
    const own = seats.map((_, localSeat) => this.inputs.peek(localSeat));
    // A key that is merely held may be let go before it is sampled, and the move would be taken back.
    if (!own.some(isPress)) return inputs;
    const next = this.simulation().seats.map(
      (_, seat) => own[seats.indexOf(seat)] ?? directionOf(inputs.at(-1)?.[seat] ?? NONE),
    );
    return [...inputs, next];
  }

  setTurned(turned: boolean): void {
    this.inputs.turned = turned;
  }

  frameFraction(): number {
    return this.match.frameFraction();
  }

  countdownMs(): number {
    return this.pause.countdownMs;
  }
}
