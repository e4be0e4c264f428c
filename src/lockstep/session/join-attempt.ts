import type { LinkEnd } from '../transport/link.ts';
import type { Failure } from './problems.ts';
import { mayBeRestart, type ServerFailure } from '../transport/signaling-client.ts';

/** Once a server has restarted, a room's members are back within this. */
const RESTART_MS = 2000;
/** Two handshakes' worth. */
const PATIENCE_MS = 30_000;

/** Follows a newcomer's way in, and says when and why to give up. */
export class JoinAttempt {
  private failure: Failure | undefined;
  private routeFailed = false;
  private aloneSinceMs: number | undefined;

  serverFailed(reason: ServerFailure, nowMs: number): void {
    if (!mayBeRestart(reason) || nowMs >= RESTART_MS) this.failure = reason;
  }

  linkEnded(end: LinkEnd): void {
    if (end === 'unsupported') this.failure = 'no-webrtc';
    if (end === 'no-route') this.routeFailed = true;
  }

  /** `nowMs` counts from the first try. */
  verdict(nowMs: number, { alone, hopeful }: { alone: boolean; hopeful: boolean }): Failure | undefined {
    this.aloneSinceMs = alone ? (this.aloneSinceMs ?? nowMs) : undefined;
    if (this.failure) return this.failure;
    if (this.routeFailed && (!hopeful || nowMs > PATIENCE_MS)) return 'no-route';
    if (nowMs - (this.aloneSinceMs ?? nowMs) > RESTART_MS) return 'unknown-room';
    return nowMs > PATIENCE_MS ? 'no-answer' : undefined;
  }
}
