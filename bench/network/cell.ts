import { FRAME_MS } from '../../src/lockstep/limits.ts';
import type { Weather } from '../../src/lockstep/netsim/path.ts';

export const WARM_UP_MS = 10_000;
export const JITTER_MS = 10;

/** One point of the grid. */
export interface Cell {
  peers: number;
  weather: Weather;
  seed: number;
  durationMs: number;
}

/** What one peer did, in true time, as seen from outside. Index n is frame n + 1. */
export interface Trace {
  sampledAtMs: number[];
  confirmedAtMs: number[];
}

export interface Run {
  traces: Trace[];
  /** Payload on both channels after the warm-up, over all links. */
  bytes: number;
}

export interface Scores {
  speedPercent: number;
  stallPercent: number;
  /** Frames that came over half a frame later after the one before than they should. */
  hitchPercent: number;
  excessDelayFrames: number;
  packetBytes: number;
}

function scorePeer({ sampledAtMs, confirmedAtMs }: Trace, { weather, durationMs }: Cell) {
  const frames = confirmedAtMs.flatMap((atMs, i) => (atMs > WARM_UP_MS ? [i] : []));
  // The schedule is one fixed line through the earliest frame, whatever a peer does to its own clock.
  const lateness = frames.map((i) => confirmedAtMs[i] - i * FRAME_MS);
  const onTime = Math.min(...lateness);
  const delayMs = frames.reduce((sum, i) => sum + confirmedAtMs[i] - sampledAtMs[i], 0) / frames.length;
  return {
    frames: frames.length,
    speedPercent: (100 * frames.length * FRAME_MS) / (durationMs - WARM_UP_MS),
    stallPercent: (100 * lateness.filter((ms) => ms - onTime > FRAME_MS / 2).length) / frames.length,
    hitchPercent:
      (100 * lateness.filter((ms, i) => ms - lateness[i - 1] > FRAME_MS / 2).length) / frames.length,
    excessDelayFrames: (delayMs - weather.delayMs - JITTER_MS) / FRAME_MS,
  };
}

/** The worst peer by each measure. */
export function score({ traces, bytes }: Run, cell: Cell): Scores {
  const peers = traces.map((trace) => scorePeer(trace, cell));
  return {
    speedPercent: Math.min(...peers.map((peer) => peer.speedPercent)),
    stallPercent: Math.max(...peers.map((peer) => peer.stallPercent)),
    hitchPercent: Math.max(...peers.map((peer) => peer.hitchPercent)),
    excessDelayFrames: Math.max(...peers.map((peer) => peer.excessDelayFrames)),
    packetBytes: bytes / (cell.peers * (cell.peers - 1)) / peers[0].frames,
  };
}
