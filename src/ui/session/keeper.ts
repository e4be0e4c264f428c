import type { Recording } from '../../lockstep/log.ts';
import type { Match } from '../../lockstep/match/match.ts';

/** The most of a match that is lost if its tab crashes. */
const KEEP_EVERY_MS = 3000;

/** Keeps a match among the recent replays as it goes, until the returned function keeps it a last time. */
export function keepWhilePlaying(match: Match): () => void {
  let keepMatch: ((id: number, recording: Recording) => unknown) | undefined;
  // Fetched now, while the server is still there: the match does not need it, but its end does.
  import('../match/match-files.ts').then(
    (files) => (keepMatch = files.keepMatch),
    () => {},
  );
  const keep = (): unknown => keepMatch?.(match.plan.id, match.recording);
  const timer = setInterval(keep, KEEP_EVERY_MS);
  return () => {
    clearInterval(timer);
    keep();
  };
}
