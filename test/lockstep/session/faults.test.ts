import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOM } from '../../../src/lockstep/transport/framing.ts';
import { eventsOf, holders, NO_RELAY, seatNames, TestWorld } from '../../support/network.ts';

test('a match goes on through a restart of the server, and the code works for one who joins just then', () => {
  const world = new TestWorld();
  const all = world.playing(['Ann', 'Ben']);
  world.server.stop();
  world.run(20_000);
  world.playOn(all);
  assert.is(all[0].view.signaling, 'offline');
  world.server.start();
  const cat = world.join('Cat');
  world.until('Cat plays', () => cat.plays, 1000);
});

test('a socket that a proxy closes is opened again, and nobody notices', () => {
  const world = new TestWorld();
  const all = world.playing(['Ann', 'Ben']);
  const [made, recoveries] = [world.connections.length, eventsOf(all[0], 'recovery')];
  world.server.closeSocketsOf(all[1]);
  world.run(3000);
  assert.equal(
    [all[1].view.signaling, all[1].view.problem, world.server.sockets.size],
    ['online', undefined, 2],
  );
  assert.equal([world.connections.length, recoveries], [made, []]);
});

for (const who of [0, 1]) {
  test(`a ${who ? 'guest' : 'host'} that changes network is noticed by silence, and gets its seat back`, () => {
    const world = new TestWorld();
    const all = world.playing(['Ann', 'Ben', 'Cat']);
    all[who].changeNetwork();
    world.until('it is dropped', () => holders(all[2])[who].bot);
    world.until('it is back', () => !holders(all[2])[who].bot, 6000);
    world.playOn(all);
    world.agree(all);
    assert.equal([all[who].match.status().seats, seatNames(all[0])], [[who], ['Ann', 'Ben', 'Cat']]);
  });
}

test('a silent peer does not make this one pester the server', () => {
  const world = new TestWorld(NO_RELAY);
  const [ann, ben] = world.room(['Ann', 'Ben']);
  const socket = [...world.server.sockets].find(({ machine }) => machine === ann);
  const send = socket.send.bind(socket);
  let sent = 0;
  socket.send = (data) => (sent++, send(data));
  ben.freeze(30_000);
  world.run(30_000);
  assert.ok(sent < 30, `${sent} messages`);
});

test('two who cannot link chat and play through a third', () => {
  const world = new TestWorld(NO_RELAY);
  const [ann, ben] = world.room(['Ann', 'Ben']);
  const cat = world.add({ name: 'Cat' });
  const all = [ann, ben, cat];
  world.network.split([ann], [cat]);
  world.agree(all);
  cat.send({ kind: 'chat', text: 'through Ben' });
  world.until('Ann reads it', () => ann.view.room.chat.length === 1, 200);
  ann.send({ kind: 'start' });
  world.run(15_000);
  world.playOn(all);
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
    const world = new TestWorld({ server: { relay: false, stunUrls: urls } });
    const ann = world.open('Ann');
    const ben = world.add({ name: 'Ben' });
    world.network.split([ann], [ben]);
    world.until('Ben gives up', () => ben.view.failure, 15_000);
    world.until('Ann is told', () => ann.view.problem, 1000);
    for (const { view } of [ann, ben]) assert.match(view.problem, cure);
    assert.equal([ann.view.phase, ben.view.failure], ['lobby', 'no-route']);

    world.join('Ben', { secret: ben.options.secret });
    assert.is(ann.view.problem, undefined);
  });
}

test('two who dial each other at once end up with one link', () => {
  const world = new TestWorld();
  const all = world.room(['Ann', 'Ben']);
  const connection = world.connection(...all);
  const made = world.connections.length;
  for (const end of [connection, connection.other]) end.listener.closed(false);
  world.run(2000);
  assert.is(world.connections.length - made, 3, 'two offers and one answer');
  assert.equal(
    all.map((device) => world.connectionsOf(device).length),
    [1, 1],
  );
  world.agree(all);
});

test('signals for a link that has closed, and signals that are none, are ignored', () => {
  const world = new TestWorld();
  const [ann, ben] = world.playing(['Ann', 'Ben']);
  const connection = world.connection(ann, ben);
  const candidate = { type: 'candidate', candidate: { candidate: 'late' } };
  const signals = [{ type: 'answer', sdp: '0' }, candidate, { type: 'renegotiate' }, { type: 'offer' }, null];
  const socket = [...world.server.sockets].find(({ machine }) => machine === ann);
  connection.signal = () => assert.unreachable('the open link got a signal that was not its own');
  for (const data of ['', '{', ...signals.map((signal) => JSON.stringify({ link: 1, signal }))]) {
    socket.onmessage({ data: JSON.stringify({ type: 'signal', from: ben.address, data }) });
  }
  world.playOn([ann, ben]);
  assert.is(world.connection(ann, ben), connection);
});

for (const [what, bytes, count] of [
  ['nonsense', Uint8Array.of(ROOM, 123), 200],
  ['an oversized fragment', new Uint8Array(20_000), 1],
]) {
  test(`a peer that sends ${what} is removed, and the rest play on`, () => {
    const world = new TestWorld();
    const [ann, ben, cat] = world.playing(['Ann', 'Ben', 'Cat']);
    const connection = world.connection(cat, ann);
    for (let i = 0; i < count; i++) connection.send('reliable', bytes);
    world.agree([ann, ben]);
    world.playOn([ann, ben]);
    assert.ok(holders(ann)[2].bot);
  });
}

test('after a split the smaller part rejoins the larger, with its names and seats', () => {
  const world = new TestWorld(NO_RELAY);
  const all = world.room(['Ann', 'Ben', 'Cat', 'Dan', 'Eve']);
  const [few, many] = [all.slice(0, 2), all.slice(2)];
  const mend = world.network.split(few, many);
  world.agree(few);
  world.agree(many);
  many[0].send({ kind: 'chat', text: 'kept' });
  mend();
  world.agree(all, 40_000);
  assert.equal([all[0].view.room.leader, all[0].view.room.chat[0].text], [many[0].address, 'kept']);
  assert.equal(seatNames(all[0]), ['Ann', 'Ben', 'Cat', 'Dan', 'Eve']);
});

test.run();
