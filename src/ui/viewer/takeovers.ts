import type { Recording } from '../../lockstep/log.ts';

/** The recordings that were handed to Play from here, with the seat that was taken and the frame before it. */
export const takeovers = new WeakMap<Recording, { frame: number; seat: number }>();

/** Whether a match is a replay's start and then only the computer's play, as nobody has pressed a key in it. */
export function isUnplayedTakeover(recording: Recording): boolean {
  const takeover = takeovers.get(recording);
  if (!takeover) return false;
  const { log } = recording;
  for (let frame = takeover.frame + 1; frame <= log.length; frame++) {
    if (log.inputAt(frame, takeover.seat) !== 0) return false;
  }
  return true;
}
