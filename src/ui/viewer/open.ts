import { parseDocument } from '../../lockstep/replay/document.ts';
import { checkFileSize, ReplayError } from '../../lockstep/replay/file.ts';
import { isReplayLink } from '../../lockstep/replay/link-marker.ts';
import { openReplay } from '../../lockstep/replay/link.ts';
import { Playback } from '../../lockstep/replay/playback.ts';
import { isDesyncReport, parseDesyncReport, type DesyncReport } from '../../lockstep/replay/report.ts';
import { games } from '../catalog.ts';
import { Moments } from '../moments/moments.ts';
import { Player } from './player.ts';

export interface OpenedReplay {
  player: Player;
  /** Of the file or the link. */
  text: string;
  report: DesyncReport | undefined;
}

/** A link opens paused at its frame, and a desync report at the frame on which its peers differed. */
export async function openSource(source: string | File): Promise<OpenedReplay> {
  if (typeof source !== 'string') checkFileSize(source.size);
  const text = typeof source === 'string' ? source : await source.text();
  const isReport = !isReplayLink(text) && isDesyncReport(parseDocument(text));
  const report = isReport ? parseDesyncReport(text, games) : undefined;
  const { replay, frame } = report ? { ...report, frame: report.desync.frame } : openReplay(text, games);
  const moments = new Moments();
  const player = new Player(new Playback(replay, moments.note), moments, report?.desync.frame);
  player.playing = frame === 0 && !report;
  player.seek(frame);
  return { player, text, report };
}

export function explainRefusal(source: string | File, error: unknown): string {
  const cause = error instanceof ReplayError ? error.message : 'It cannot be read; choose it again.';
  if (typeof source === 'string') return `The replay was not opened. ${cause}`;
  const advice = 'It is a table: if it holds scores, load it under High scores on the home page.';
  return `${source.name} was not opened. ${/\.[ct]sv$/i.test(source.name) ? advice : cause}`;
}
