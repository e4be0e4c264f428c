import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { makePacket, parsePacket } from '../../../src/lockstep/match/wire.ts';
import { Dice } from '../../../src/lockstep/netsim/dice.ts';
import {
  assertFullSpeed,
  assertSettles,
  eventsOf,
  frameOf,
  holdersOf,
  playing,
} from '../../support/network.ts';

/** These matches have a dishonest peer, about which the invariants promise nothing. */
function withCheat(peerCount, options) {
  const match = playing(peerCount, options);
  match.world.invariants.afterStep = () => {};
  return match;
}

const tagTo = (from, to) => from.player.group.byAddress(to.address).tagOut;
const tell = (from, to, message) =>
  to.deliver(from.address, makePacket({ kind: 'member', tag: tagTo(from, to), message }));

const floods = {
  'malformed packets': () => Uint8Array.of(0xff),
  'input for the far future': (from, to) =>
    makePacket({
      kind: 'inputs',
      tag: tagTo(from, to),
      sequence: 0,
      stampMs: 0,
      lastFrame: 1e6,
      ack: 0,
      entries: [1],
    }),
  'well-formed packets': () => makePacket({ kind: 'open', message: { kind: 'doubt' } }),
};

for (const [name, forge] of Object.entries(floods)) {
  test(`a few ${name} do nothing, and a flood of them gets the sender removed`, () => {
    const { world, peers, run } = withCheat(3);
    const [leader, , cheat] = peers;
    const abuses = eventsOf(leader, 'abuse');
    const bytes = forge(cheat, leader);
    for (let i = 0; i < 20; i++) leader.deliver(cheat.address, bytes);
    assertFullSpeed(world, leader, 1000);
    assert.is(abuses.length, 0);
    for (let i = 0; i < 10_000; i++) leader.deliver(cheat.address, bytes);
    run(500);
    assert.equal(abuses, [{ kind: 'abuse', peer: cheat.address }]);
    assert.is(holdersOf(peers[1])[2].bot, 'normal');
  });
}

test('a junior cannot unseat a leader that the others hear, nor decide without a round', () => {
  const { world, peers } = withCheat(3);
  const [, cheat, target] = peers;
  const viewId = target.player.group.view.id;
  tell(cheat, target, { kind: 'propose', viewId, attempt: 1, leftOut: [0], admits: false });
  tell(cheat, target, { kind: 'propose', viewId, attempt: 2, leftOut: [], admits: true });
  const ended = [target.player.group.byId(0).buffer.tail()];
  tell(cheat, target, { kind: 'decision', viewId, proposer: 1, ended, floor: 0 });
  const joiner = { address: 'x.0', ticket: 1, names: ['x'], firstFrame: frameOf(target) + 5 };
  tell(cheat, target, { kind: 'decision', viewId, proposer: 0, ended: [], joiner, floor: 0 });
  assertFullSpeed(world, target);
  assert.equal(target.match.players(), ['p0.0', 'p1.0', 'p2.0']);
});

test("inputs for seats that are not the sender's are not logged", () => {
  const { world, peers, run } = playing(3);
  const [leader, cheat] = peers;
  cheat.intercept = (packet) => {
    const parsed = parsePacket(packet.bytes);
    if (parsed.kind !== 'inputs') return true;
    packet.bytes = makePacket({
      ...parsed,
      entries: parsed.entries.map((entry) => entry | (99 << 7) | (99 << 14)),
    });
    return true;
  };
  run(1000);
  assert.not([...leader.match.recording.log.frameAt(frameOf(leader)).inputs].includes(99));
  assertSettles(world, peers);
});

test("a spectator can neither send a member's messages nor ask to join as another", () => {
  const { world, peers, run } = withCheat(2);
  const spectator = world.addPeer(undefined, 0);
  world.mesh.open(world.mesh.pair(spectator, peers[0]));
  const viewId = peers[0].player.group.view.id;
  const goodbye = makePacket({
    kind: 'member',
    tag: tagTo(peers[1], peers[0]),
    message: { kind: 'goodbye' },
  });
  const join = {
    kind: 'join',
    viewId,
    address: 'other.0',
    ticket: 1,
    names: ['x'],
    reaches: ['p0.0', 'p1.0'],
  };
  for (const bytes of [
    goodbye,
    makePacket({ kind: 'forwarded', stream: 1, inner: goodbye }),
    makePacket({ kind: 'open', message: join }),
  ]) {
    peers[0].deliver(spectator.address, bytes);
  }
  run(1000);
  assert.equal(peers[0].match.players(), ['p0.0', 'p1.0']);
});

test("a spectator's claim to be the larger part of a split moves nobody", () => {
  const { world, peers } = withCheat(2);
  const spectator = world.addPeer(undefined, 0);
  world.mesh.open(world.mesh.pair(spectator, peers[0]));
  const part = [spectator.address, 'a.0', 'b.0', 'c.0'];
  const message = { kind: 'beacon', viewId: 5, viewNumber: 9, ticket: 1, players: part, leaderId: 0, part };
  peers[0].deliver(spectator.address, makePacket({ kind: 'open', message }));
  assertFullSpeed(world, peers[0]);
  assert.is(world.counts.merged, undefined);
});

test('a bad log is thrown away, and the watcher turns to another player', () => {
  const { world, peers, run } = withCheat(2);
  peers[0].intercept = (packet) => {
    const parsed = parsePacket(packet.bytes);
    if (parsed.message?.inputs?.length > 0) parsed.message.inputs[0][0] ^= 1;
    packet.bytes = makePacket(parsed);
    return true;
  };
  const spectator = world.addPeer(undefined, 0);
  world.mesh.open(world.mesh.pair(spectator, peers[0]));
  run(5000);
  assert.is(spectator.match.status().problem, 'diverged');
  world.mesh.open(world.mesh.pair(spectator, peers[1]));
  assertSettles(world, peers);
});

/** Replaces one value somewhere inside a parsed packet, keeping its shape. */
function mutate(value, dice) {
  if (typeof value === 'number')
    return dice.pick([0, 1, 2, 15, 200, 1e6, value + 1, Math.max(0, value - 1), 2 ** 31 - 1]);
  if (typeof value === 'string') return dice.pick(['p0.0', 'p1.0', 'n3.0', '', '__proto__']);
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value) && dice.chance(0.4)) return dice.pick([[], [...value, ...value], value.slice(1)]);
  const key = dice.pick(Object.keys(value).filter((key) => key !== 'kind'));
  return key === undefined ? value : Object.assign(value, { [key]: mutate(value[key], dice) });
}

test('no well-formed lie, in any message at any step, makes a match throw', () => {
  let lies = 0;
  for (let seed = 0; seed < 40; seed++) {
    const dice = new Dice(seed);
    const { world, peers, run } = withCheat(3, { seed, peer: () => ({ tickMs: 30 }) });
    const newcomers = [world.addPeer(), world.addPeer(undefined, 0)];
    const liar = dice.pick([peers[0], peers[0], peers[1], ...newcomers]);
    const rate = dice.pick([0.1, 0.5]);
    liar.intercept = (packet) => {
      if (!dice.chance(packet.channel === 'fast' ? 0.01 : rate)) return true;
      packet.bytes = makePacket(mutate(parsePacket(packet.bytes), dice));
      return ++lies > 0;
    };
    assert.not.throws(() => {
      run(3000);
      world.corrupt(peers[1]);
      world.closeTab(peers[2]);
      for (let second = 0; second < 6; second++) {
        run(1000);
        for (const { match } of world.living)
          [match.status(), match.pendingInputs(), match.wantedLinks()].at(0);
      }
    }, `seed ${seed}`);
  }
  assert.ok(lies > 500);
});

test.run();
