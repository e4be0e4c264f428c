// When the border changes. What it does to a press is in moves.ts.
import { SECOND } from '../toolkit/integers.ts';
import { BORDER_MODE } from './chance.ts';
import { BORDER_NAMES, BORDER_WARNING_FRAMES } from './state.ts';
import type { Turn } from './turn.ts';

/** Picks one of the two other modes. */
export function planBorder({ state, settings, chance }: Turn): void {
  const below = chance.draws(BORDER_MODE);
  state.nextBorder = (state.border + 1 + below(BORDER_NAMES.length - 1)) % BORDER_NAMES.length;
  state.borderFramesLeft = settings.borderSeconds * SECOND;
}

export function tickBorder(turn: Turn): void {
  const { state, cue } = turn;
  state.borderFramesLeft--;
  if (state.borderFramesLeft === BORDER_WARNING_FRAMES)
    cue({ kind: 'border-warning', value: state.nextBorder });
  if (state.borderFramesLeft > 0) return;
  state.border = state.nextBorder;
  cue({ kind: 'border-change', value: state.border });
  planBorder(turn);
}
