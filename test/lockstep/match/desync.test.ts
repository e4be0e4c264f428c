import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ENDS_EARLY } from '../../../src/lockstep/netsim/probe-game.ts';
import { compareStates } from '../../../src/lockstep/state.ts';
import {
  assertFullSpeed,
  assertSettles,
  eventsOf,
  frameOf,
  holdersOf,
  playing,
} from '../../support/network.ts';

for (const [peerCount, victim] of [
  [2, 0],
  [2, 1],
  [4, 2],
]) {
  test(`a passing fault in peer ${victim} of ${peerCount} is located, reported and repaired without a stall`, () => {
    const { world, peers } = playing(peerCount, { computerSeats: 1 });
    const reports = peers.map((peer) => eventsOf(peer, 'desync'));
    const badFrame = frameOf(peers[victim]) + 1;
    world.corrupt(peers[victim], 7);
    assertFullSpeed(world, peers[victim], 3000);
    for (const [i, [{ desync }, ...more]] of reports.entries()) {
      assert.equal([desync.frame, more], [badFrame, []]);
      const fault = compareStates(desync.sides[0].state, desync.sides[1].state).find(
        ({ field }) => field === 'fault',
      );
      assert.equal([fault.a, fault.b], i === victim ? [7, 0] : [0, 7]);
    }
    assertSettles(world, peers);
    assert.equal([world.counts['desync-repaired'], world.counts['desync-ousted']], [1, undefined]);
  });
}

test('a fault that ends the match early for one peer is repaired too', () => {
  const { world, peers, run } = playing(2);
  world.corrupt(peers[0], ENDS_EARLY);
  run(100);
  assert.ok(peers[0].match.ended);
  assertSettles(world, peers);
  assert.not(peers[0].match.ended);
});

for (const [peerCount, faulty, ousted] of [
  [3, 0, 0],
  [3, 2, 2],
  [2, 1, 1],
  [2, 0, 1],
]) {
  test(`with a lasting fault in peer ${faulty} of ${peerCount}, peer ${ousted} is told and the computer takes over`, () => {
    const { world, peers, run } = playing(peerCount);
    world.wasCorrupted = true;
    peers[faulty].lastingFault = 1;
    run(10_000);
    const stayer = peers[ousted === 0 ? 1 : 0];
    assert.is(peers[ousted].match.status().problem, 'diverged');
    assert.is(holdersOf(stayer)[ousted].bot, 'normal');
    assertFullSpeed(world, stayer);
  });
}

test('a player who is alone repairs itself when a latecomer cannot reproduce its hashes', () => {
  const { world, peers, run } = playing(1, { computerSeats: 1 });
  world.corrupt(peers[0]);
  run(2000);
  assertSettles(world, [...peers, world.addPeer()]);
});

test('peers far apart in frames raise no false alarm', () => {
  const { peers, run } = playing(3, { weather: { delayMs: 150, jitterMs: 140, loss: 0.2, stragglers: 0.1 } });
  run(30_000);
  assert.equal(
    peers.map(({ match }) => match.status().desyncs),
    [0, 0, 0],
  );
});

test.run();
