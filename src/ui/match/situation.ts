import type { PeerId } from '../../lockstep/peer-id.ts';
import type { MatchStatus } from '../../lockstep/match/types.ts';
import { listNames } from '../words.ts';

const PROBLEMS: Record<NonNullable<MatchStatus['problem']>, string> = {
  'no-source': 'No player can send you the match so far: wait a moment, or reload the page.',
  'no-route':
    'You cannot reach every player, so you are watching: try another network, or ask whoever runs the server for a TURN relay.',
  diverged:
    'This device works out the game differently from the others, so the computer has your seat: save the report, then reload or try another browser.',
};

/** The one thing that a player most needs to know about why they are not simply playing, if anything. */
export function situationText(status: MatchStatus, nameOf: (address: PeerId) => string): string | undefined {
  if (status.problem) return PROBLEMS[status.problem];
  if (status.role === 'catching-up') return 'Catching up with the match…';
  if (status.role === 'joining') return 'Taking your seat…';
  if (status.waitingFor.length > 0) return `Waiting for ${listNames(status.waitingFor.map(nameOf))}…`;
  if (status.seats.length === 0) return 'You are watching. A free seat is yours in the next match.';
}
