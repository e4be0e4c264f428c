import type { MatchView } from '../../lockstep/match/types.ts';
import { keepMatch } from '../viewer/keep.ts';

/** The most of a match that is lost if its tab crashes. */
const KEEP_EVERY_MS = 3000;

/** Keeps a match among the recent replays as it goes, and a last time when `signal` aborts or the page closes. */
export function autosave(match: MatchView, signal: AbortSignal): void {
  const keep = (): void => void keepMatch(match.plan.id, match.recording);
  if (signal.aborted) return keep();
  const timer = setInterval(keep, KEEP_EVERY_MS);
  addEventListener('pagehide', keep, { signal });
  signal.onabort = () => {
    clearInterval(timer);
    keep();
  };
}
