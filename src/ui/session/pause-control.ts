import type { Session } from '../../lockstep/session/session-types.ts';
import type { SteeringMode } from '../input/steering.ts';

/** As long as the countdown before a match. */
const COUNT_IN_MS = 3000;

/** Pausing as players see it: it takes hold at once, and ends with a countdown on every screen. */
export class PauseControl {
  /** What this page last asked of the match, until the log shows it. */
  private asked: 'pause' | 'resume' | undefined;
  private countIn: { endsAtMs: number; timer: number } | undefined;

  constructor(private readonly session: Session) {
    session.subscribe(({ kind }) => (kind === 'view' || kind === 'frame') && this.follow());
  }

  /** Paused, with no countdown under way. */
  get isPaused(): boolean {
    return this.steeringMode === 'paused';
  }

  get countdownMs(): number {
    if (this.countIn) return Math.max(0, this.countIn.endsAtMs - performance.now());
    return this.isPaused ? 0 : (this.session.match?.status().countdownMs ?? 0);
  }

  get steeringMode(): SteeringMode {
    if (this.asked === 'resume' || !this.isHeld) {
      return (this.session.match?.status().countdownMs ?? 0) > 0 ? 'starting' : 'running';
    }
    return this.countIn ? 'resuming' : 'paused';
  }

  private get isHeld(): boolean {
    return this.asked === 'pause' || !!this.session.match?.recording.simulation.paused;
  }

  private get leads(): boolean {
    const { room, self } = this.session.view;
    return room?.leader === self;
  }

  toggle(): void {
    if (this.isPaused) this.session.send({ kind: 'count-in', counting: true });
    else this.pause();
  }

  /** Something lies over the board. With nobody else in the room, the match waits for it to go. */
  cover(): void {
    const { phase, room } = this.session.view;
    if (phase === 'playing' && room!.members.length === 1 && !this.isPaused) this.pause();
  }

  private pause(): void {
    if (this.leads) {
      this.asked = 'pause';
      this.session.send({ kind: 'count-in', counting: false });
    }
    this.session.send({ kind: 'pause', paused: true });
  }

  /** Every page counts, so that the match resumes even if its host leaves meanwhile. */
  private follow(): void {
    const { match, view } = this.session;
    const logged = match?.recording.simulation.paused ? 'pause' : 'resume';
    if (view.phase !== 'playing' || !this.leads || this.asked === logged) this.asked = undefined;
    if (view.phase !== 'playing' || !view.room!.resuming) {
      clearTimeout(this.countIn?.timer);
      this.countIn = undefined;
    } else if (!this.countIn) {
      const countIn = { endsAtMs: performance.now() + COUNT_IN_MS, timer: 0 };
      countIn.timer = window.setTimeout(() => {
        countIn.endsAtMs = 0;
        this.follow();
      }, COUNT_IN_MS);
      this.countIn = countIn;
    } else if (this.countdownMs === 0 && this.leads && this.asked !== 'resume') {
      this.asked = this.isHeld ? 'resume' : undefined;
      this.session.send(
        this.asked ? { kind: 'pause', paused: false } : { kind: 'count-in', counting: false },
      );
    }
  }
}
