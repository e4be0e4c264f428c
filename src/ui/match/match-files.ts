// All that a match needs only for its files and its end, so that it is fetched after play has begun.
import type { Recording } from '../../lockstep/log.ts';
import type { Desync } from '../../lockstep/match/types.ts';
import { makeReplay } from '../../lockstep/replay/file.ts';
import { makeDesyncReport } from '../../lockstep/replay/report.ts';
import { download } from '../download.ts';
import '../scores/score-entry.ts';

export { keepMatch } from '../viewer/keep.ts';
export { makeReplay };

const fileStem = ({ game, setup }: Recording): string => `${game.id}-${setup.seed}`;

export function saveReplay(recording: Recording): void {
  download(`${fileStem(recording)}.replay.json`, makeReplay(recording));
}

export function saveDesyncReport(recording: Recording, desync: Desync): void {
  download(`${fileStem(recording)}.desync.json`, makeDesyncReport(recording, desync));
}
