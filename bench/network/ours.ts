import { probeGame } from '../../src/lockstep/netsim/probe-game.ts';
import { World } from '../../src/lockstep/netsim/world.ts';
import { WARM_UP_MS, type Cell, type Run, type Trace } from './cell.ts';

/** Real matches, ticked every 4 ms as in a page, each with a random phase. */
export function runOurs({ peers, weather, seed, durationMs }: Cell): Run {
  const world = new World({
    game: probeGame,
    seed,
    founders: Array(peers).fill(1),
    weather,
    countdownMs: 3000,
  });
  const { timeline } = world;
  let bytes = 0;
  const traces = world.living.map((peer) => {
    const trace: Trace = { sampledAtMs: [], confirmedAtMs: [] };
    peer.onSample = () => trace.sampledAtMs.push(timeline.nowMs);
    peer.onEvent = (event) => event.kind === 'frame' && trace.confirmedAtMs.push(timeline.nowMs);
    peer.intercept = (packet) => {
      if (timeline.nowMs > WARM_UP_MS) bytes += packet.bytes.length;
      return true;
    };
    return trace;
  });
  timeline.run(durationMs);
  if (world.counts.merged)
    throw new Error('A peer was dropped, so its frames and samples no longer pair up.');
  return { traces, bytes };
}
