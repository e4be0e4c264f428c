import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOM } from '../../../src/lockstep/transport/framing.ts';
import { FakeNetwork } from '../../support/fake-network.ts';

const between = (a, b) => (x, y) => x === a && y === b;
const wireTo = (network, from, to) => network.wiresOf(from).find((wire) => wire.other.device === to);

test('a match goes on through a restart of the server, and the code works for one who joins just then', () => {
  const network = new FakeNetwork();
  const all = network.playing(['Ann', 'Ben']);
  network.stopServer();
  network.run(20_000);
  network.playOn(all);
  assert.is(all[0].view.signaling, 'offline');
  network.serverUp = true;
  const cat = network.join('Cat');
  network.until('Cat plays', () => cat.plays, 1000);
});

test('a socket that a proxy closes is opened again, and nobody notices', () => {
  const network = new FakeNetwork();
  const all = network.playing(['Ann', 'Ben']);
  const wires = network.wires.length;
  network.dropSocket(network.sockets[1]);
  network.run(3000);
  assert.equal(
    [all[1].view.signaling, all[1].view.problem, network.sockets.length],
    ['online', undefined, 2],
  );
  assert.is(network.wires.length, wires);
  assert.equal(
    all[0].events.filter(({ kind }) => kind === 'recovery'),
    [],
  );
});

for (const who of [0, 1]) {
  test(`a ${who ? 'guest' : 'host'} that changes network is noticed by silence, and gets its seat back`, () => {
    const network = new FakeNetwork();
    const all = network.playing(['Ann', 'Ben', 'Cat']);
    all[who].networkId++;
    network.until('it is dropped', () => all[2].match.recording.simulation.seats[who].bot);
    network.until('it is back', () => !all[2].match.recording.simulation.seats[who].bot, 6000);
    network.playOn(all);
    network.settle(all);
    assert.equal([all[who].match.status().seats, all[0].seatNames], [[who], ['Ann', 'Ben', 'Cat']]);
  });
}

test('a silent peer does not make this one pester the server', () => {
  const network = new FakeNetwork();
  const [ann, ben] = network.room(['Ann', 'Ben']);
  ann.sent.toServer = 0;
  ben.frozen = true;
  network.run(30_000);
  assert.ok(ann.sent.toServer < 20, `${ann.sent.toServer} messages`);
});

test('two who cannot link chat and play through a third', () => {
  const network = new FakeNetwork();
  network.blocked = (a, b) => a.name === 'Ann' && b.name === 'Cat';
  const all = network.room(['Ann', 'Ben', 'Cat']);
  const [ann, , cat] = all;
  cat.send({ kind: 'chat', text: 'through Ben' });
  network.until('Ann reads it', () => ann.view.room.chat.length === 1, 200);
  ann.send({ kind: 'start' });
  network.run(15_000);
  network.playOn(all);
  assert.ok(cat.match.status().peers.find(({ address }) => address === ann.address).forwarded);
  assert.equal(
    all.map(({ view }) => view.problem),
    [undefined, undefined, undefined],
  );
});

for (const [urls, cure] of [
  [['stun:server.test'], /add a TURN relay/],
  [['turn:server.test'], /check the relay/],
]) {
  test(`with no route and ${urls}, both sides read the cause and the cure`, () => {
    const network = new FakeNetwork();
    network.iceServers = [{ urls }];
    network.blocked = () => true;
    const ann = network.host('Ann');
    const ben = network.join('Ben');
    assert.ok(network.nowMs < 15_000);
    network.until('Ann is told', () => ann.view.problem, 1000);
    for (const { view } of [ann, ben]) assert.match(view.problem, cure);
    assert.equal([ann.view.phase, ben.view.failure], ['lobby', 'no-route']);

    network.blocked = () => false;
    network.join('Ben', { secret: ben.secret });
    assert.is(ann.view.problem, undefined);
  });
}

test('two who dial each other at once end up with one link', () => {
  const network = new FakeNetwork();
  const all = network.room(['Ann', 'Ben']);
  const wire = wireTo(network, ...all);
  const made = network.wires.length;
  for (const end of [wire, wire.other]) end.listener.closed(false);
  network.run(2000);
  assert.is(network.wires.length - made, 3, 'two offers and one answer');
  assert.equal(
    all.map((device) => network.wiresOf(device).length),
    [1, 1],
  );
  network.settle(all);
});

test('signals for a link that has closed, and signals that are none, are ignored', () => {
  const network = new FakeNetwork();
  const [ann, ben] = network.playing(['Ann', 'Ben']);
  const wire = wireTo(network, ann, ben);
  const candidate = { type: 'candidate', candidate: { candidate: 'late' } };
  const signals = [{ type: 'answer', sdp: '0' }, candidate, { type: 'renegotiate' }, { type: 'offer' }, null];
  wire.signal = () => assert.unreachable('the open link got a signal that was not its own');
  for (const data of ['', '{', ...signals.map((signal) => JSON.stringify({ link: 1, signal }))]) {
    network.sockets[0].hear({ type: 'signal', from: ben.address, data });
  }
  network.playOn([ann, ben]);
  assert.is(wireTo(network, ann, ben), wire);
});

for (const [what, bytes, count] of [
  ['nonsense', Uint8Array.of(ROOM, 123), 20],
  ['a flood', Buffer.from('\x01{"type":"standing","standing":{"hops":1,"behind":[]}}'), 2000],
  ['an oversized piece', new Uint8Array(20_000), 1],
]) {
  test(`a peer that sends ${what} is removed, and the rest play on`, () => {
    const network = new FakeNetwork();
    const [ann, ben, cat] = network.playing(['Ann', 'Ben', 'Cat']);
    const wire = wireTo(network, cat, ann);
    for (let i = 0; i < count; i++) wire.send('reliable', bytes);
    network.settle([ann, ben]);
    network.playOn([ann, ben]);
    assert.ok(ann.match.recording.simulation.seats[2].bot);
  });
}

test('after a split the smaller part rejoins the larger, with its names and seats', () => {
  const network = new FakeNetwork();
  const all = network.room(['Ann', 'Ben', 'Cat', 'Dan', 'Eve']);
  const [few, many] = [all.slice(0, 2), all.slice(2)];
  network.blocked = (a, b) => few.includes(a) && many.includes(b);
  network.settle(few);
  network.settle(many);
  many[0].send({ kind: 'chat', text: 'kept' });
  network.blocked = () => false;
  network.settle(all, 40_000);
  assert.equal([all[0].view.room.leader, all[0].view.room.chat[0].text], [many[0].address, 'kept']);
  assert.equal(all[0].seatNames, ['Ann', 'Ben', 'Cat', 'Dan', 'Eve']);
});

test('whatever goes wrong, those who are left end up in one room and one match', () => {
  const faults = {
    kill: (network, device) => network.kill(device),
    close: (_, device) => device.session.close(),
    reload: (network, device) => (network.kill(device), network.add('', { secret: device.secret })),
    duplicate: (network, device) => network.add('', { secret: device.secret }),
    join: (network) => network.add(''),
    watch: (network) => network.add('', { watch: true }),
    move: (_, device) => device.networkId++,
    isolate: (network, device) => (network.blocked = (a) => a === device),
    cut: (network, device) => (network.blocked = between(device, network.devices[0])),
    freeze: (network, device) => ((device.frozen = true), network.run(6000), (device.frozen = false)),
    restart: (network) => (network.stopServer(), network.run(500), (network.serverUp = true)),
    start: (_, device) => device.send({ kind: 'start' }),
    stop: (_, device) => device.send({ kind: 'back-to-lobby' }),
  };
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(faults)),
    fc.nat(5),
    fc.constantFrom(0, 30, 500, 4000, 9000),
  );
  const property = fc.property(
    fc.array(step, { minLength: 3, maxLength: 7 }),
    fc.boolean(),
    (steps, inMatch) => {
      const network = new FakeNetwork();
      network[inMatch ? 'playing' : 'room'](['Ann', 'Ben', 'Cat']);
      const left = () => network.devices.filter(({ frozen, view }) => !frozen && view.phase !== 'closed');
      for (const [fault, who, waitMs] of steps) {
        if (left().length > 0) faults[fault](network, left()[who % left().length]);
        network.run(waitMs);
      }
      network.blocked = () => false;
      network.until('nobody is connecting', () => left().every(({ view }) => view.room), 40_000);
      if (left().length === 0) return;
      network.run(6000);
      network.settle(left(), 40_000);
      const leader = () => left().find(({ address, view }) => view.room.leader === address);
      network.until('somebody leads', leader);
      leader().send({ kind: 'back-to-lobby' });
      leader().send({ kind: 'start' });
      const { id } = leader().match.plan;
      network.until('all have the new match', () => left().every(({ match }) => match?.plan.id === id));
      network.playOn(left());
    },
  );
  fc.assert(property, { seed: 4, numRuns: 20 });
});

test.run();
