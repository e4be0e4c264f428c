import type { MatchStatus } from '../../lockstep/match/types.ts';
import type { PeerId } from '../../lockstep/peer-id.ts';
import type { SessionView } from '../../lockstep/session/session-types.ts';
import { listNames } from '../words.ts';

export const RECONNECTING = 'Reconnecting…';

const TEXTS = {
  'no-source': 'No player can send you the match so far: wait a moment, or reload the page.',
  'no-route': 'You cannot reach every player, so you are watching: try another network.',
  slow: 'This device or its network is too slow for the match, so the computer plays for you. You get your seat back when it keeps up.',
  provisional:
    'You are cut off from the others. If they played on too, one result will replace both when you meet.',
};

/** The one thing that a player most needs to know about why they are not simply playing, if anything. */
export function situationText(
  view: SessionView,
  status: MatchStatus,
  nameOf: (address: PeerId) => string,
): string | undefined {
  if (view.problem) return view.problem;
  if (view.waiting) return RECONNECTING;
  if (view.room?.result === 'provisional') return TEXTS.provisional;
  if (view.phase === 'over') return undefined;
  if (status.benched === 'slow') return TEXTS.slow;
  if (status.problem === 'no-source' || status.problem === 'no-route') return TEXTS[status.problem];
  if (status.role === 'catching-up') return 'Catching up with the match…';
  if (status.role === 'joining' || status.benched) return 'Taking your seat…';
  if (status.waitingFor.length > 0) return `Waiting for ${listNames(status.waitingFor.map(nameOf))}…`;
  if (status.seats.length === 0) return 'You are watching. A free seat is yours in the next match.';
}
