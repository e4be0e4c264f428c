import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { addressOf } from '../../signaling/protocol.ts';
import { enter, health, hello, probe, randomCode, withServer } from '../support/signaling.ts';

const CODE = '7K01M9XD';
const PONG = { type: 'pong' };

test('introduces members, relays between them and tells who left', () =>
  withServer({}, async ({ url }) => {
    const host = await enter(url, CODE);
    const guest = await enter(url, CODE, { create: false });
    const third = await enter(url, CODE, { create: false });
    assert.equal(host.answer.members, []);
    assert.equal(third.answer.members, [host.address, guest.address]);
    assert.equal(await host.next(), { type: 'joined', address: guest.address });
    assert.equal(await host.next(), { type: 'joined', address: third.address });

    guest.send({ type: 'signal', to: host.address, data: '{"sdp":"é\r\n"}' });
    assert.equal(await host.next(), { type: 'signal', from: guest.address, data: '{"sdp":"é\r\n"}' });
    assert.equal(await probe(third), PONG);
    assert.equal(await health(url), { ok: true, rooms: 1, sockets: 3 });

    guest.socket.close();
    assert.equal(await host.next(), { type: 'left', address: guest.address });
  }));

test('keeps a room open until its last member leaves', () =>
  withServer({}, async ({ url }) => {
    const host = await enter(url, CODE);
    const guest = await enter(url, CODE, { create: false });
    host.socket.terminate();
    await guest.next();
    const late = await enter(url, CODE, { create: false });
    assert.equal(late.answer.members, [guest.address]);

    for (const { socket } of [guest, late]) socket.close();
    while ((await health(url)).sockets > 0);
    assert.is((await health(url)).rooms, 0);
    assert.is((await enter(url, CODE, { create: false })).answer.reason, 'unknown-room');
  }));

test('lets nobody speak as another peer or into another room', () =>
  withServer({}, async ({ url }) => {
    const host = await enter(url, CODE);
    const outsider = await enter(url, randomCode());
    outsider.send({ type: 'signal', to: host.address, data: 'from outside', code: CODE });
    assert.equal(await probe(outsider), PONG);
    assert.equal(await probe(host), PONG);

    const guest = await enter(url, CODE, { address: host.address, self: host.address });
    guest.send({ type: 'signal', to: host.address, from: outsider.address, data: 'x' });
    assert.is.not(guest.address, host.address);
    assert.is((await host.next()).type, 'joined');
    assert.equal(await host.next(), { type: 'signal', from: guest.address, data: 'x' });
  }));

test('seats a duplicated tab separately, and lets the same page replace its socket', () =>
  withServer({}, async ({ url }) => {
    const { secret, load } = hello();
    const first = await enter(url, CODE, { secret, load });
    const duplicate = await enter(url, CODE, { secret });
    assert.is(first.address, addressOf(secret, load));
    assert.is(duplicate.address.split('.')[0], first.address.split('.')[0]);
    assert.equal(duplicate.answer.members, [first.address]);
    await first.next();

    const again = await enter(url, CODE, { secret, load });
    assert.equal(again.answer.members, [duplicate.address]);
    assert.equal(await first.next(), { type: 'refused', reason: 'replaced' });
    assert.is((await first.next()).type, 'closed');
    assert.equal(await duplicate.next(), { type: 'joined', address: first.address });
    assert.equal(await probe(duplicate), PONG);
    duplicate.send({ type: 'signal', to: first.address, data: 'x' });
    assert.is((await again.next()).data, 'x');
  }));

test('shuts down with a goodbye and no word of anyone leaving', () =>
  withServer({}, async (server) => {
    const members = [await enter(server.url, CODE), await enter(server.url, CODE)];
    await members[0].next();
    await server.close();
    for (const member of members) assert.equal(await member.next(), { type: 'closed', closeCode: 1001 });
  }));

test('shuts down even if a client never answers', () =>
  withServer({}, async (server) => {
    const { socket } = await enter(server.url, CODE);
    socket.pause();
    await server.close();
    socket.terminate();
    await withServer({ port: server.port }, async ({ url }) => assert.is((await health(url)).sockets, 0));
  }));

test('drops a silent member and keeps one that answers pings', () =>
  withServer({ limits: { keepAliveMs: 50, silenceMs: 1500 } }, async ({ url }) => {
    const awake = await enter(url, CODE);
    const silent = await enter(url, CODE);
    silent.socket.removeAllListeners('message');
    assert.equal(JSON.parse((await once(silent.socket, 'message'))[0]), { type: 'ping' });
    await awake.next();
    assert.equal(await awake.next(), { type: 'left', address: silent.address });
    assert.equal(await probe(awake), PONG);
  }));

test('names itself as the STUN server, by the name that the client used', () =>
  withServer({}, async ({ url, port }) => {
    for (const [host, name] of [
      ['arcade.example', 'arcade.example'],
      ['[2001:db8::1]:443', '[2001:db8::1]'],
    ]) {
      const { answer } = await enter(url, CODE, {}, { headers: { host } });
      assert.equal(answer.iceServers, [{ urls: [`stun:${name}:${port}`] }]);
    }
    assert.equal((await enter(url, CODE, {}, { headers: { host: 'not a host' } })).answer.iceServers, []);
  }));

test('gives each member its own TURN credential, renews it, and keeps the secret', () => {
  const turn = { urls: ['turn:relay.example'], secret: 'the shared secret', lifetimeMs: 2000 };
  return withServer({ stun: ['stun:other.example'], turn, limits: { keepAliveMs: 50 } }, async ({ url }) => {
    const beforeMs = Date.now();
    const member = await enter(url, CODE);
    const messages = [member.answer, await member.next()];
    const expiries = messages.map(({ iceServers: [stun, { urls, username, credential }] }) => {
      assert.equal([stun.urls, urls], [['stun:other.example'], turn.urls]);
      assert.is(credential, createHmac('sha1', turn.secret).update(username).digest('base64'));
      assert.is(username.split(':')[1], member.address);
      return parseInt(username) * 1000;
    });
    assert.ok(
      beforeMs + 2000 <= expiries[0] && expiries[0] < expiries[1] && expiries[1] <= Date.now() + 3000,
    );
    assert.not.match(JSON.stringify(messages), turn.secret);
  });
});

test.run();
