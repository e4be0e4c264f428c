import * as assert from 'uvu/assert';
import { probeGame } from '../../src/lockstep/netsim/probe-game.ts';
import { settle } from '../../src/lockstep/netsim/settling.ts';
import { World } from '../../src/lockstep/netsim/world.ts';

/** A match of one-seat peers on good links, two seconds into play. */
export function playing(peerCount, options = {}) {
  const world = new World({
    game: probeGame,
    seed: 1,
    founders: Array(peerCount).fill(1),
    weather: { delayMs: 30, jitterMs: 5 },
    peer: () => ({ tickMs: 8 }),
    ...options,
  });
  world.timeline.run(3000);
  return { world, peers: world.living, run: (ms) => world.timeline.run(ms) };
}

export const frameOf = (peer) => peer.match.recording.log.length;

export const holdersOf = (peer) => peer.match.recording.simulation.seats;

export function eventsOf(peer, kind) {
  const events = [];
  const earlier = peer.onEvent;
  peer.onEvent = (event) => {
    earlier?.(event);
    if (event.kind === kind) events.push(event);
  };
  return events;
}

/** How many frames the peer confirms in the next stretch of time. */
export function framesIn(world, peer, ms) {
  const before = frameOf(peer);
  world.timeline.run(ms);
  return frameOf(peer) - before;
}

export function assertFullSpeed(world, peer, ms = 5000) {
  const frames = framesIn(world, peer, ms);
  assert.ok(frames >= (ms * 30) / 1000 - 1, `${peer.address} confirmed only ${frames} frames in ${ms} ms`);
}

/** Everyone ends up in one match with one log, and these are its players. */
export function assertSettles(world, players) {
  settle(world);
  assert.equal(players[0].match.players().sort(), players.map((peer) => peer.address).sort());
}
