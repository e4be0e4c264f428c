import { Recording } from '../../lockstep/log.ts';
import { parseReplay } from '../../lockstep/replay/file.ts';
import { games } from '../catalog.ts';

export { makeReplay } from '../../lockstep/replay/file.ts';

/** Runs a replay to its last frame, so that its match can go on. Throws a ReplayError for a damaged one. */
export function recordingOf(text: string): Recording {
  const replay = parseReplay(text, games);
  const recording = new Recording(replay.game, replay.setup);
  for (let frame = 1; frame <= replay.frames; frame++) recording.advance(replay.frameAt(frame));
  return recording;
}
