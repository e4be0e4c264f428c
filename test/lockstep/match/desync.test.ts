import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ENDS_EARLY, probeGame } from '../../../src/lockstep/netsim/probe-game.ts';
import { compareStates } from '../../../src/lockstep/state.ts';
import { eventsOf, holders, playing } from '../../support/network.ts';

const corrupt = (peer, fault = 1) => (peer.match.recording.simulation.state.fault = fault);

for (const [peerCount, victim] of [
  [2, 0],
  [2, 1],
  [4, 2],
]) {
  test(`a passing fault in peer ${victim} of ${peerCount} is located, reported and repaired without a stall`, () => {
    const { world, peers } = playing(peerCount, { bots: 1 });
    const reports = peers.map((peer) => eventsOf(peer, 'desync'));
    const badFrame = peers[victim].frame + 1;
    corrupt(peers[victim], 7);
    world.assertFullSpeed(peers[victim], 3000);
    // Whoever compares hashes only after the repair sees nothing.
    assert.ok(reports[victim].length > 0 && reports.flat().length > 1);
    for (const [i, [{ desync }, ...more]] of [...reports.entries()].filter(([, found]) => found.length > 0)) {
      assert.equal([desync.frame, more], [badFrame, []]);
      const fault = compareStates(desync.sides[0].state, desync.sides[1].state).find(
        ({ field }) => field === 'fault',
      );
      assert.equal([fault.a, fault.b], i === victim ? [7, 0] : [0, 7]);
    }
    world.allPlay(peers);
    assert.equal([world.counts['desync-repaired'], world.counts['desync-ousted']], [1, undefined]);
  });
}

test('a fault that ends the match early for one peer is repaired too', () => {
  const { world, peers } = playing(2);
  corrupt(peers[0], ENDS_EARLY);
  world.run(100);
  assert.ok(peers[0].match.ended);
  world.allPlay(peers);
  assert.not(peers[0].match.ended);
});

for (const [peerCount, faulty, ousted] of [
  [3, 0, 0],
  [3, 2, 2],
  [2, 1, 1],
  [2, 0, 1],
]) {
  test(`with a lasting fault in peer ${faulty} of ${peerCount}, peer ${ousted} is told and the computer takes over`, () => {
    const { world, peers } = playing(peerCount);
    peers[faulty].lastingFault = 1;
    world.run(10_000);
    const stayer = peers[ousted === 0 ? 1 : 0];
    assert.is(peers[ousted].match.status().problem, 'diverged');
    assert.match(peers[ousted].view.problem, /other results/);
    assert.is(holders(stayer)[ousted].bot, 'normal');
    world.assertFullSpeed(stayer);
  });
}

test('a player who is alone repairs itself when a latecomer cannot reproduce its hashes', () => {
  const { world, peers } = playing(1, { bots: 1 });
  corrupt(peers[0]);
  world.run(2000);
  world.allPlay([...peers, world.add()]);
});

test('peers far apart in frames raise no false alarm', () => {
  const { world, peers } = playing(3, {
    conditions: { delayMs: 150, jitterMs: 140, loss: 0.2, stragglers: 0.1 },
  });
  world.run(30_000);
  assert.equal(
    peers.map(({ match }) => match.status().desyncs),
    [0, 0, 0],
  );
});

const throwsAt = (frame) => ({
  ...probeGame,
  step(state, ...rest) {
    if (state.frame === frame - 1) throw new Error('no such tank');
    probeGame.step(state, ...rest);
  },
});

for (const count of [1, 3]) {
  test(`a game that throws ends the match for all ${count}, with the cause, the frame in its log and no points`, () => {
    const { world, peers } = playing(count, { game: throwsAt(120) });
    world.until('it is over', () => peers.every(({ view }) => view.phase === 'over'), 6000);
    for (const { view, frame } of peers) {
      assert.match(view.problem, 'frame 120 (no such tank)');
      assert.equal([frame, view.room.evening.matches], [120, 0]);
    }
  });
}

for (const who of [0, 1]) {
  test(`a game that throws at the ${who ? 'guest' : 'host'} alone costs that device its seat, and the rest finish`, () => {
    let made = 0;
    const device = () => (made++ === who ? { games: [throwsAt(120)] } : {});
    const { world, peers } = playing(3, { device, settings: { frames: 300 } });
    world.until('it is over', () => peers.every(({ view }) => view.phase === 'over'));
    assert.equal(
      peers.map(({ view }) => view.problem !== undefined),
      [who === 0, who === 1, false],
    );
    assert.equal([peers[2].frame, holders(peers[2])[who].bot], [300, 'normal']);
  });
}

test('an input outside the range is masked, and reported once', () => {
  const { world, peers } = playing(1);
  const warnings = eventsOf(peers[0], 'warning');
  peers[0].options.readInput = () => 300;
  world.run(500);
  assert.is(peers[0].match.recording.log.inputAt(peers[0].frame, 0), 44);
  assert.equal(
    warnings.map(({ text }) => text.includes('300')),
    [true],
  );
});

test.run();
