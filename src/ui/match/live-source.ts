import type { Cue } from '../../lockstep/game.ts';
import type { Match } from '../../lockstep/match/match.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import type { BoardSource } from '../board/source.ts';
import type { Steering } from '../input/steering.ts';

/** A hidden tab paints nothing, and must not play minutes of effects when it is shown again. */
const MAX_WAITING_CUES = 64;

/** A running match, as the board sees it. */
export class LiveSource implements BoardSource {
  private cues: readonly Cue[] = [];

  constructor(
    private readonly match: Match,
    private readonly steering: Steering,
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

  /** Ends with the input that the match will sample next, so that a press shows on the very next paint. */
  pendingInputs(): readonly (readonly number[])[] {
    const { seats, countdownMs } = this.match.status();
    if (this.match.ended || countdownMs > 0 || this.simulation().paused) return [];
    return [...this.match.pendingInputs(), seats.map((_, localSeat) => this.steering.peek(localSeat))];
  }

  frameFraction(): number {
    return this.match.frameFraction();
  }

  countdownMs(): number {
    return this.match.status().countdownMs;
  }
}
