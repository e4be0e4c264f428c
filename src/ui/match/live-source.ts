import type { Cue } from '../../lockstep/game.ts';
import type { MatchView } from '../../lockstep/match/types.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import { isPress } from '../../sim/toolkit/input.ts';
import type { BoardSource } from '../board/source.ts';
import type { Steering } from '../input/steering.ts';

/** A hidden tab paints nothing, and must not play minutes of effects when it is shown again. */
const MAX_WAITING_CUES = 64;

/** A running match, as the board sees it. */
export class LiveSource implements BoardSource {
  private cues: readonly Cue[] = [];

  constructor(
    private readonly match: MatchView,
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

  /** Ends with any press that the match has yet to sample, so that it shows on the very next paint. */
  pendingInputs(): readonly (readonly number[])[] {
    const { seats, countdownMs } = this.match.status();
    if (this.match.ended || countdownMs > 0 || this.simulation().paused) return [];
    const next = seats.map((_, localSeat) => this.steering.peek(localSeat));
    // A key that is merely held may be let go before it is sampled, and the move would be taken back.
    return next.some(isPress) ? [...this.match.pendingInputs(), next] : this.match.pendingInputs();
  }

  frameFraction(): number {
    return this.match.frameFraction();
  }

  countdownMs(): number {
    return this.match.status().countdownMs;
  }
}
