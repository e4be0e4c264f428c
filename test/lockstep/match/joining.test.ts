import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { probeGame } from '../../../src/lockstep/netsim/probe-game.ts';
import {
  assertFullSpeed,
  assertSettles,
  eventsOf,
  frameOf,
  holdersOf,
  playing,
} from '../../support/network.ts';

const fixedSeats = { ...probeGame, joinsLate: false };

test('a latecomer gets new seats without a stall for anyone', () => {
  const { world, peers, run } = playing(3);
  run(60_000);
  const latecomer = world.addPeer('late', 2);
  assertFullSpeed(world, peers[1], 4000);
  assert.equal(latecomer.match.status().seats, [3, 4]);
  assert.equal(holdersOf(peers[0])[4], { name: 'late', owner: 'late' });
  assert.equal(
    peers.map(({ match }) => match.status().stalls),
    [0, 0, 0],
  );
});

test('someone who joins during the countdown joins late, whole', () => {
  const { world, peers } = playing(2, { countdownMs: 6000 });
  const latecomer = world.addPeer();
  assertSettles(world, [...peers, latecomer]);
  assert.equal(latecomer.match.status().seats, [2]);
});

for (const [name, game] of Object.entries({
  'that takes latecomers': probeGame,
  'with fixed seats': fixedSeats,
})) {
  test(`a reload regains its seat, and goes last in seniority, in a game ${name}`, () => {
    for (const leave of [(world, peer) => world.closeTab(peer), (_, peer) => (peer.isAlive = false)]) {
      const { world, peers, run } = playing(3, { game });
      leave(world, peers[0]);
      const reloaded = world.addPeer('p0');
      run(6000);
      assert.equal(reloaded.match.status().seats, [0]);
      assert.equal(reloaded.match.players(), ['p1.0', 'p2.0', 'p0.1']);
      assert.is(holdersOf(reloaded).length, 3);
    }
  });
}

test('a duplicated tab is a second player, not a rival for the seat', () => {
  const { world, peers, run } = playing(2);
  const twin = world.addPeer('p1');
  run(5000);
  assert.equal(
    [peers[1], twin].map(({ match }) => match.status().seats),
    [[1], [2]],
  );
});

test('with fixed seats, or with every seat taken, a latecomer watches', () => {
  for (const game of [fixedSeats, { ...probeGame, seatLimit: () => 2 }]) {
    const { world, peers, run } = playing(2, { game });
    const latecomer = world.addPeer();
    run(4000);
    assert.is(latecomer.match.status().role, 'watching');
    assert.equal(latecomer.match.wantedLinks(), []);
    assertSettles(world, peers);
  }
});

test('a locked match takes back its own players and nobody new', () => {
  const { world, peers, run } = playing(3);
  peers[0].match.setLocked(true);
  world.closeTab(peers[2]);
  world.addPeer('stranger');
  world.addPeer('p2');
  run(6000);
  assert.equal(peers[0].match.players(), ['p0.0', 'p1.0', 'p2.1']);
});

test('a latecomer that reaches one player joins through it', () => {
  const { world, peers, run } = playing(3);
  const latecomer = world.addPeer();
  world.split([latecomer], peers.slice(0, 2));
  run(8000);
  assert.equal(latecomer.match.status().seats, [3]);
  assertFullSpeed(world, peers[0]);
});

test('a latecomer that some player cannot reach, even through a third, is told so and stalls nobody', () => {
  const { world, peers, run } = playing(3);
  world.split([peers[0]], [peers[2]]);
  run(8000);
  const latecomer = world.addPeer();
  world.split([latecomer], peers.slice(0, 2));
  assertFullSpeed(world, peers[0], 12_000);
  assert.is(latecomer.match.status().problem, 'no-route');
});

test('a spectator sees every frame at an even pace, and its freezing slows nobody', () => {
  const { world, peers, run } = playing(2);
  const spectator = world.addPeer(undefined, 0);
  spectator.options.tickMs = 4;
  run(5000);
  const shownAtMs = [];
  spectator.onEvent = ({ kind }) => kind === 'frame' && shownAtMs.push(world.timeline.nowMs);
  run(5000);
  const gapsMs = shownAtMs.slice(1).map((atMs, i) => atMs - shownAtMs[i]);
  assert.ok(gapsMs.length >= 148 && gapsMs.every((ms) => ms > 20 && ms < 50), gapsMs.join());
  spectator.freeze(10_000);
  assertFullSpeed(world, peers[0], 10_000);
  run(3000);
  assert.ok(frameOf(peers[0]) - frameOf(spectator) < 15);
});

test('a spectator whose player had run ahead on its own starts over', () => {
  const { world, peers, run } = playing(3);
  const spectator = world.addPeer(undefined, 0);
  const recoveries = eventsOf(spectator, 'recovery');
  const mendSpectator = world.split([spectator], peers.slice(0, 2));
  run(5000);
  world.split([peers[2]], peers.slice(0, 2));
  run(6000);
  peers[2].isAlive = false;
  mendSpectator();
  assertSettles(world, peers.slice(0, 2));
  assert.equal(
    recoveries.map(({ path }) => path),
    ['started-over'],
  );
});

test('a rejoiner whose only source vanishes carries the match on', () => {
  const { world, peers, run } = playing(2);
  peers[1].freeze(5000);
  peers[1].onEvent = ({ path }) => path === 'merged' && (peers[0].isAlive = false);
  run(13_000);
  assert.is(world.counts.revived, 1);
  assert.equal(
    holdersOf(peers[1]).map(({ bot }) => bot),
    ['normal', undefined],
  );
  assertFullSpeed(world, peers[1]);
});

test('a spectator with nobody left to watch is told so', () => {
  const { world, peers, run } = playing(1);
  const spectator = world.addPeer(undefined, 0);
  run(3000);
  world.closeTab(peers[0]);
  run(6000);
  assert.is(spectator.match.status().problem, 'no-source');
});

test.run();
