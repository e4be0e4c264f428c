import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Match } from '../../../src/lockstep/match/match.ts';
import { probeGame } from '../../../src/lockstep/netsim/probe-game.ts';
import {
  assertFullSpeed,
  assertSettles,
  frameOf,
  framesIn,
  holdersOf,
  playing,
} from '../../support/network.ts';

test('no peer passes a frame whose input is withheld, until it arrives', () => {
  const { world, peers, run } = playing(3);
  const [a, b, silent] = peers;
  const lastSent = silent.player.group.own.held;
  silent.intercept = () => false;
  run(2000);
  assert.equal([a, b].map(frameOf), [lastSent, lastSent]);
  assert.equal(a.match.status().waitingFor, [silent.address]);
  silent.intercept = undefined;
  run(500);
  assert.ok(peers.every((peer) => frameOf(peer) > lastSent + 5));
  assert.equal(a.match.status().waitingFor, []);
  assertSettles(world, peers);
});

test('a long stall is not raced through afterwards', () => {
  const { world, peers, run } = playing(2);
  const mend = world.split([peers[0]], [peers[1]]);
  run(2500);
  mend();
  assert.ok(framesIn(world, peers[0], 1000) <= 38);
});

test('the delay follows the trip up at once and down slowly, with one input for each frame', () => {
  const { world, peers, run } = playing(2);
  const delayMs = () => peers[0].match.status().delayMs;
  const setTrip = (ms) => world.mesh.pair(...peers).paths.forEach((path) => (path.weather = { delayMs: ms }));
  assert.ok(delayMs() > 30 && delayMs() < 60, `${delayMs()}`);
  setTrip(200);
  run(1500);
  assert.ok(delayMs() > 200, `${delayMs()}`);
  run(5000);
  setTrip(30);
  run(3000);
  assert.ok(delayMs() > 150, `${delayMs()}`);
  run(25_000);
  assert.ok(delayMs() < 60, `${delayMs()}`);
  assertSettles(world, peers);
});

test('the ping is the round trip, and loss is measured', () => {
  const { peers, run } = playing(2, { weather: { delayMs: 50, jitterMs: 10, loss: 0.05 } });
  run(30_000);
  const [{ pingMs, lossPercent }] = peers[0].match.status().peers;
  assert.ok(Math.abs(pingMs - 100) < 8, `${pingMs}`);
  assert.ok(Math.abs(lossPercent - 5) < 2, `${lossPercent}`);
});

test('clocks that run 1% apart stay in step', () => {
  let drift = -0.015;
  const { peers, run } = playing(2, { peer: () => ({ drift: (drift += 0.01) }) });
  run(60_000);
  assert.ok(Math.abs(frameOf(peers[0]) - frameOf(peers[1])) <= 2);
  assert.equal(
    peers.map(({ match }) => match.status().stalls),
    [0, 0],
  );
});

test('a hidden tab, driven by arriving packets alone, holds nobody up', () => {
  const { world, peers, run } = playing(2);
  peers[1].isThrottled = true;
  run(3000);
  assertFullSpeed(world, peers[0], 20_000);
  assert.is(holdersOf(peers[0])[1].bot, undefined);
});

test('two peers with no link play at full speed through a third', () => {
  const { world, peers, run } = playing(3);
  const [a, , c] = peers;
  const mend = world.split([a], [c]);
  run(8000);
  assertFullSpeed(world, a);
  assert.equal(
    a.match.status().peers.map(({ forwarded }) => forwarded),
    [false, true],
  );
  mend();
  run(3000);
  assert.equal(
    a.match.status().peers.map(({ forwarded }) => forwarded),
    [false, false],
  );
  assert.is(world.counts.merged, undefined);
});

test('a link that works one way only is forwarded too', () => {
  const { world, peers, run } = playing(4);
  world.cut([peers[3]], [peers[0], peers[1]]);
  run(4000);
  assertFullSpeed(world, peers[0], 1500);
  assertSettles(world, peers);
  assert.is(world.counts.merged, undefined);
});

test('the leader pauses everyone on the same frame; nobody else can', () => {
  const { world, peers, run } = playing(3);
  const steps = () => peers.map(({ match }) => match.recording.simulation.state.frame);
  world.setPaused(peers[1], true);
  // As a cheating peer would, past the check in setPaused.
  peers[2].player.command = 'pause';
  run(1000);
  assert.ok(peers.every(({ match }) => !match.recording.simulation.paused));
  world.setPaused(peers[0], true);
  run(1000);
  const [pausedAt] = steps();
  run(5000);
  assert.equal(steps(), [pausedAt, pausedAt, pausedAt]);
  peers[2].player.command = undefined;
  world.closeTab(peers[0]);
  run(500);
  world.setPaused(peers[1], false);
  run(1000);
  assert.ok(steps()[2] > pausedAt + 20);
});

test('alone, input is confirmed on the tick that samples it, and a pause logs nothing', () => {
  const { world, peers, run } = playing(1);
  const [peer] = peers;
  assert.equal([peer.match.status().delayMs, peer.match.pendingInputs()], [0, []]);
  world.setPaused(peer, true);
  run(200);
  assert.is(framesIn(world, peer, 60_000), 0);
  world.setPaused(peer, false);
  assertFullSpeed(world, peer, 1000);
});

test('every peer reaches the same last frame, even over loss', () => {
  const { peers, run } = playing(4, { settings: { frames: 100 }, weather: { delayMs: 80, loss: 0.3 } });
  run(5000);
  assert.equal(peers.map(frameOf), [100, 100, 100, 100]);
  assert.is(new Set(peers.map(({ match }) => match.recording.simulation.hash)).size, 1);
  assert.ok(peers.every(({ match }) => match.ended));
});

test('a match can go on from a recording, in any seat, against the computer', () => {
  const { world, peers } = playing(2);
  const { recording } = peers[0].match;
  const start = recording.log.length;
  const plan = { ...world.plan, founders: [{ address: 'me.0', seats: [1] }] };
  const options = { game: probeGame, plan, self: 'me.0', names: [], nowMs: 0, countdownMs: 1000, recording };
  const match = new Match({ ...options, readInput: () => 9 });
  assert.is(Math.round(match.status().countdownMs), 1000);
  for (let nowMs = 0; nowMs < 2010; nowMs += 4) match.tick(nowMs);
  assert.is(recording.log.length, start + 30);
  assert.equal(
    recording.simulation.seats.map(({ owner, bot }) => [owner, bot]),
    [
      ['p0', 'normal'],
      ['me', undefined],
    ],
  );
  assert.is(recording.log.inputAt(start + 1, 1), 9);
});

test.run();
