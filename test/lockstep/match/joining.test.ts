import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { probeGame } from '../../../src/lockstep/netsim/probe-game.ts';
import { holders, NO_RELAY, playing } from '../../support/network.ts';

const fixedSeats = { ...probeGame, joinsLate: false };

test('a latecomer gets a new seat without a stall for anyone', () => {
  const { world, peers } = playing(3);
  world.run(60_000);
  const latecomer = world.add({ name: 'Late' });
  world.assertFullSpeed(peers[1], 4000);
  assert.equal(latecomer.match.status().seats, [3]);
  assert.equal(holders(peers[0])[3], { name: 'Late', owner: latecomer.address.split('.')[0] });
  assert.equal(
    peers.map(({ match }) => match.status().stalls),
    [0, 0, 0],
  );
});

test('someone who joins during the countdown joins late, whole', () => {
  const { world, peers } = playing(2, { device: () => ({ countdownMs: 6000 }) });
  const latecomer = world.add();
  world.allPlay([...peers, latecomer]);
  assert.equal(latecomer.match.status().seats, [2]);
});

test('with fixed seats, or with every seat taken, a latecomer watches', () => {
  for (const game of [fixedSeats, { ...probeGame, seatLimit: () => 2 }]) {
    const { world, peers } = playing(2, { game });
    const latecomer = world.add();
    world.run(4000);
    assert.is(latecomer.match.status().role, 'watching');
    world.allPlay(peers);
  }
});

test('a latecomer that reaches one player joins through it', () => {
  const { world, peers } = playing(3, NO_RELAY);
  const latecomer = world.add();
  world.network.split([latecomer], peers.slice(0, 2));
  world.run(8000);
  assert.equal(latecomer.match.status().seats, [3]);
  world.assertFullSpeed(peers[0]);
});

test('a latecomer that some player cannot reach, even through a third, is told so and stalls nobody', () => {
  const { world, peers } = playing(3, NO_RELAY);
  world.network.split([peers[1]], [peers[2]]);
  world.run(8000);
  const latecomer = world.add();
  world.network.split([latecomer], peers.slice(0, 2));
  world.assertFullSpeed(peers[0], 12_000);
  assert.is(latecomer.match.status().problem, 'no-route');
});

test('a spectator sees every frame at an even pace, and its freezing slows nobody', () => {
  const { world, peers } = playing(2);
  const spectator = world.add({ watch: true, tickMs: 4 });
  world.run(7000);
  const shownAtMs = [];
  spectator.session.subscribe(({ kind }) => kind === 'frame' && shownAtMs.push(world.nowMs));
  world.run(5000);
  const gapsMs = shownAtMs.slice(1).map((atMs, i) => atMs - shownAtMs[i]);
  assert.ok(gapsMs.length >= 148 && gapsMs.every((ms) => ms > 20 && ms < 50), gapsMs.join());
  spectator.freeze(10_000);
  world.assertFullSpeed(peers[0], 10_000);
  world.run(3000);
  assert.ok(peers[0].frame - spectator.frame < 15);
});

test('a spectator that changes its player goes on from its frame', () => {
  const { world, peers } = playing(3);
  const spectators = [1, 2, 3].map(() => world.add({ watch: true }));
  world.run(8000);
  peers[1].session.close();
  world.kill(peers[2]);
  world.run(3000);
  world.playOn([peers[0], ...spectators]);
  assert.is(world.counts['started-over'], undefined);
});

test('a rejoiner whose only source vanishes carries the match on', () => {
  const { world, peers } = playing(2);
  peers[1].freeze(5000);
  world.run(5000);
  world.kill(peers[0]);
  world.allPlay([peers[1]]);
  assert.equal([world.counts.revived, holders(peers[1]).map(({ bot }) => bot)], [1, ['normal', undefined]]);
  world.assertFullSpeed(peers[1]);
});

test('a spectator with nobody left to watch carries the match on, with the computer in every seat', () => {
  const { world, peers } = playing(1);
  const spectator = world.add({ watch: true });
  world.run(3000);
  peers[0].session.close();
  world.run(500);
  world.assertFullSpeed(spectator);
  assert.is(holders(spectator)[0].bot, 'normal');
});

test.run();
