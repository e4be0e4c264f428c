import type { Recording } from '../../lockstep/log.ts';
import type { Playback } from '../../lockstep/replay/playback.ts';

/** The recordings that were handed to Play from here, with the seat that was taken and the frame before it. */
const takeovers = new WeakMap<Recording, { frame: number; seat: number }>();

/** The replay up to the frame on show, for Play from here. */
export function makeTakeover(playback: Playback, seat: number): Recording {
  const { frame, seats } = playback.simulation;
  const recording = playback.recordingTo(frame);
  // A seat that was this player's must change hands too, or the log would pass for one unbroken game and be ranked.
  recording.simulation.seats = seats.with(seat, { ...seats[seat], owner: '' });
  takeovers.set(recording, { frame, seat });
  return recording;
}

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
