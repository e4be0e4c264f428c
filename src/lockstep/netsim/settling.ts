import { FRAMES_PER_SECOND } from '../limits.ts';
import { seatsFor } from '../match/view.ts';
import { Violation } from './invariants.ts';
import type { Peer } from './peer.ts';
import type { World } from './world.ts';

/** Long enough for a split to merge and sixteen peers to rejoin one by one, after the longest waits. */
const SETTLING_LIMIT_MS = 90_000;
const CHECK_MS = 1000;

/** The simulated links stay lossy, so full speed is not asked of every second. */
const MIN_FRAMES_PER_CHECK = (0.7 * FRAMES_PER_SECOND * CHECK_MS) / 1000;

/** How far a spectator may be behind. */
const MAX_LAG_FRAMES = 60;

function lacksSeat(world: World, { address, options, match }: Peer): boolean {
  const { game, plan } = world;
  const onlyHosts = plan.founders.some(
    (founder) => founder.address === address && founder.seats.length === 0,
  );
  const limit = game.joinsLate && !onlyHosts ? game.seatLimit(plan.setup.settings) : 0;
  return seatsFor(match.recording.simulation.seats, { address, names: options.names }, limit).length > 0;
}

/** Why the living peers are not yet all in one match, if they are not. */
function findUnrest(world: World): string | undefined {
  const players = world.living.filter((peer) => peer.player);
  if (players.length === 0) return 'nobody is playing';
  const { recording, ended } = players[0].match;
  const addresses = players
    .map(({ address }) => address)
    .sort()
    .join();
  for (const peer of world.living) {
    const { address, match, player } = peer;
    const { log, simulation } = match.recording;
    const frame = Math.min(log.length, recording.log.length);
    if (player && match.players().sort().join() !== addresses) return `${address} has another membership`;
    if (!player && !ended && lacksSeat(world, peer)) return `${address} has not got its seat`;
    if (simulation.state.fault !== 0 && world.living.length > 1) return `${address} is still corrupt`;
    if (Math.abs(recording.log.length - log.length) > (ended ? 0 : MAX_LAG_FRAMES))
      return `${address} is behind`;
    if (log.digestAt(frame) !== recording.log.digestAt(frame)) return `${address} has another log`;
    if (match.recording.hashAt(frame) !== recording.hashAt(frame)) return `${address} has another hash`;
  }
  return undefined;
}

/** Runs until all living peers play on in one match, or have all seen its end. Throws if they never do. */
export function settle(world: World): void {
  let unrest: string | undefined;
  for (let waitedMs = 0; waitedMs < SETTLING_LIMIT_MS; waitedMs += CHECK_MS) {
    const wasCalm = findUnrest(world) === undefined;
    const before = world.living.map(({ match }) => match.recording.simulation.frame);
    for (const peer of world.living) if (peer.match.recording.simulation.paused) world.setPaused(peer, false);
    world.timeline.run(CHECK_MS);
    const slow = world.living.find(({ match, player }, i) => {
      const { frame, paused } = match.recording.simulation;
      return player && !match.ended && (paused || frame - before[i] < MIN_FRAMES_PER_CHECK);
    });
    unrest = findUnrest(world) ?? (slow && `${slow.address} is not moving on`);
    if (wasCalm && !unrest) return;
  }
  throw new Violation(
    `the match did not settle after the faults stopped: ${unrest ?? 'it keeps breaking up'}`,
  );
}
