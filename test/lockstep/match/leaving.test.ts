import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  assertFullSpeed,
  assertSettles,
  eventsOf,
  frameOf,
  framesIn,
  holdersOf,
  playing,
} from '../../support/network.ts';

const handOverFrame = (peer, seat) =>
  peer.match.recording.log
    .eventfulFrames()
    .find(([, events]) => events.some((event) => event.seat === seat))?.[0];

test('a closed tab hands its seat to the computer at once', () => {
  const { world, peers } = playing(3);
  world.closeTab(peers[2]);
  assert.ok(framesIn(world, peers[0], 500) >= 14);
  assert.equal(holdersOf(peers[1])[2], { name: 'p2', owner: 'p2', bot: 'normal' });
});

test('a silent peer is waited for for three seconds, and no longer', () => {
  const { peers, run } = playing(3);
  peers[2].isAlive = false;
  run(2900);
  assert.is(holdersOf(peers[0])[2].bot, undefined);
  run(400);
  assert.is(holdersOf(peers[0])[2].bot, 'normal');
});

test("the leaver's last input reached only one peer: all end its stream there, spectators too", () => {
  const { world, peers, run } = playing(4);
  const [a, b, c, leaver] = peers;
  const spectator = world.addPeer(undefined, 0);
  run(2000);
  world.cut([leaver], [a, b]);
  run(100);
  leaver.isAlive = false;
  const lastFrame = leaver.player.group.own.held;
  run(6000);
  assert.equal(
    [a, b, c, spectator].map((peer) => handOverFrame(peer, 3)),
    Array(4).fill(lastFrame + 1),
  );
  assert.is(world.counts['tail-filled'], 2);
});

test('a peer leaves when all have caught up with it', () => {
  const { world, peers, run } = playing(3);
  peers[2].isAlive = false;
  const lastFrame = peers[2].player.group.own.held;
  run(1000);
  assert.equal(peers.slice(0, 2).map(frameOf), [lastFrame, lastFrame]);
  run(3000);
  assert.is(handOverFrame(peers[1], 2), lastFrame + 1);
  assertFullSpeed(world, peers[1]);
});

test('the match outlives every one of its founders', () => {
  const { world, peers, run } = playing(2);
  const latecomer = world.addPeer();
  run(3000);
  peers[0].isAlive = false;
  run(4000);
  assert.is(latecomer.match.status().leader, peers[1].address);
  world.closeTab(peers[1]);
  assertSettles(world, [latecomer]);
});

test('a peer too slow for the match is dropped though its links are open', () => {
  const { world, peers, run } = playing(3);
  for (let i = 0; i < 10 && !world.counts['dropped-slow']; i++) {
    peers[1].freeze(900);
    run(930);
  }
  assert.equal(peers[0].match.players(), ['p0.0', 'p2.0']);
});

for (const victim of [0, 1, 3]) {
  const troubles = {
    'hears nothing': (world, peer) => world.cut(world.living, [peer]),
    'is not heard': (world, peer) => world.cut([peer], world.living),
    'is cut off': (world, peer) => world.split([peer], world.living),
    sleeps: (_, peer) => (peer.freeze(15_000), () => {}),
    'has a hopeless link': (world, peer) => {
      const paths = world.living.flatMap((other) =>
        other === peer ? [] : world.mesh.pair(peer, other).paths,
      );
      for (const path of paths) path.weather = { delayMs: 300, jitterMs: 200, loss: 0.7, burstMs: 700 };
      return () => paths.forEach((path) => (path.weather = { delayMs: 30 }));
    },
  };
  for (const [name, trouble] of Object.entries(troubles)) {
    test(`peer ${victim} ${name}: the others play on together, and it gets its seat back`, () => {
      for (let seed = 0; seed < 3; seed++) {
        const { world, peers, run } = playing(4, { seed, peer: () => ({ tickMs: 16 }) });
        const healthy = peers.filter((_, i) => i !== victim);
        const recoveries = healthy.map((peer) => eventsOf(peer, 'recovery'));
        const mend = trouble(world, peers[victim]);
        run(15_000);
        mend();
        assertSettles(world, peers);
        assert.not(
          recoveries.flat().some(({ path }) => path === 'merged'),
          `seed ${seed}`,
        );
        assert.equal(peers[victim].match.status().seats, [victim]);
      }
    });
  }
}

test('of two players, the one who slept adopts the log of the one who played on, even as leader', () => {
  const { world, peers, run } = playing(2);
  peers[0].freeze(20_000);
  run(20_000);
  const frame = frameOf(peers[1]);
  const digest = peers[1].match.recording.log.digestAt(frame);
  assertSettles(world, peers);
  assert.is(peers[0].match.recording.log.digestAt(frame), digest);
  assert.is(peers[0].match.status().leader, peers[1].address);
});

test('both parts of a split play on, and the smaller rejoins the larger', () => {
  const { world, peers, run } = playing(5);
  const mend = world.split(peers.slice(0, 2), peers.slice(2));
  run(8000);
  assertFullSpeed(world, peers[0], 1000);
  assertFullSpeed(world, peers[2], 1000);
  mend();
  assertSettles(world, peers);
  assert.equal(peers[0].match.players().slice(0, 3), ['p2.0', 'p3.0', 'p4.0']);
});

test('the leader removes a player, who stays out', () => {
  const { peers, run } = playing(3);
  for (const peer of peers.slice(0, 2)) peer.act(() => peer.match.remove('p2.0'));
  run(500);
  assert.is(holdersOf(peers[1])[2].bot, 'normal');
  run(15_000);
  assert.equal(peers[0].match.players(), ['p0.0', 'p1.0']);
});

test.run();
