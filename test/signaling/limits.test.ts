import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LIMITS, SIGNALING_VERSION } from '../../signaling/protocol.ts';
import { connect, enter, health, hello, probe, randomCode, withServer } from '../support/signaling.ts';

const CODE = '7K01M9XD';
const PONG = { type: 'pong' };
const trustProxy = ['loopback'];
const forwardedFor = (addresses) => ({ headers: { 'x-forwarded-for': addresses } });

async function assertRefused(client, reason) {
  assert.equal(await client.next(), { type: 'refused', reason });
  assert.is((await client.next()).type, 'closed');
}

test('names what is wrong with a first message', () =>
  withServer({}, async ({ url }) => {
    for (const [message, reason] of [
      [hello({ create: false }), 'unknown-room'],
      [hello({ version: SIGNALING_VERSION - 1 }), 'page-outdated'],
      [{ type: 'hello', version: SIGNALING_VERSION + 1 }, 'server-outdated'],
      [hello({ secret: 'short' }), 'bad-message'],
      [hello({ load: '0000.000' }), 'bad-message'],
      [{ type: 'signal', to: '0123456789abcdef.01234567', data: '' }, 'bad-message'],
      [null, 'bad-message'],
    ]) {
      const client = await connect(url, CODE);
      client.send(message);
      await assertRefused(client, reason);
    }
    assert.equal(await health(url), { ok: true, rooms: 0, sockets: 0 });
  }));

test('refuses a second hello and a binary frame', () =>
  withServer({}, async ({ url }) => {
    for (const frame of [JSON.stringify(hello()), Buffer.from('{"type":"ping"}')]) {
      const client = await enter(url, CODE);
      client.socket.send(frame);
      await assertRefused(client, 'bad-message');
    }
  }));

test('takes a code only in its one spelling, which is what a balancer hashes', () =>
  withServer({}, async ({ url }) => {
    for (const code of ['7k01m9xd', '7K01-M9XD', '%37K01M9XD', `${CODE}/`, '', '../healthz']) {
      await assertRefused(await connect(url, code), 'bad-code');
    }
  }));

test('refuses a socket that says no hello', () =>
  withServer({ limits: { helloTimeoutMs: 100, keepAliveMs: 50 } }, async ({ url }) => {
    const client = await connect(url, CODE);
    client.socket.ping();
    await assertRefused(client, 'no-hello');
  }));

test('relays a message of the largest size and refuses one byte more', () =>
  withServer({}, async ({ url }) => {
    const client = await enter(url, CODE);
    const signal = { type: 'signal', to: client.address, data: '' };
    const data = 'x'.repeat(LIMITS.messageBytes - JSON.stringify(signal).length);
    client.send({ ...signal, data });
    assert.is((await client.next()).data, data);
    client.send({ ...signal, data: `${data}x` });
    await assertRefused(client, 'too-large');
  }));

test('refuses a flood, of control frames too, and the rest of the room carries on', () =>
  withServer({}, async ({ url }) => {
    const host = await enter(url, CODE);
    for (const flood of [(client) => client.send(PONG), (client) => client.socket.pong()]) {
      const client = await enter(url, CODE);
      for (let sent = 0; sent < LIMITS.messageBurst - 2; sent++) flood(client);
      assert.equal(await probe(client), PONG);
      for (let sent = 0; sent < 2 * LIMITS.messageBurst; sent++) flood(client);
      await assertRefused(client, 'too-fast');
      assert.equal([(await host.next()).type, (await host.next()).type], ['joined', 'left']);
      assert.equal(await probe(host), PONG);
    }
  }));

test('drops the signals that a slow reader has no room for, and keeps its socket', () =>
  withServer({ limits: { messageBurst: Infinity } }, async ({ url }) => {
    const sender = await enter(url, CODE);
    const reader = await enter(url, CODE);
    await sender.next();
    reader.socket.pause();
    // 32 MB: far more than the kernel buffers.
    const count = 2000;
    const data = 'x'.repeat(16_000);
    for (let sent = 0; sent < count; sent++) sender.send({ type: 'signal', to: reader.address, data });
    assert.equal(await probe(sender), PONG);

    reader.socket.resume();
    let [message, received] = [await probe(reader), 0];
    for (; message.type === 'signal'; message = await reader.next()) received++;
    assert.equal(message, PONG);
    assert.ok(received > 0 && received < count / 2, `${received} signals were held`);
  }));

test('holds a full room, refuses one more, and still lets a member reconnect', () =>
  withServer({}, async ({ url }) => {
    const { secret, load } = hello();
    await enter(url, CODE, { secret, load });
    for (let size = 1; size < LIMITS.roomSize; size++)
      assert.is((await enter(url, CODE)).answer.type, 'welcome');
    assert.is((await enter(url, CODE)).answer.reason, 'room-full');
    assert.is((await enter(url, CODE, { secret, load })).answer.members.length, LIMITS.roomSize - 1);
  }));

test('limits the sockets of one address, and no other', () =>
  withServer({ trustProxy }, async ({ url }) => {
    const clients = [];
    while (clients.length < LIMITS.socketsPerAddress) clients.push(await enter(url, randomCode()));
    assert.ok(clients.every(({ answer }) => answer.type === 'welcome'));
    await assertRefused(await connect(url, CODE), 'too-many-sockets');
    assert.is((await enter(url, CODE, {}, forwardedFor('192.0.2.1'))).answer.type, 'welcome');

    clients[0].socket.close();
    while ((await health(url)).sockets > LIMITS.socketsPerAddress);
    assert.is((await enter(url, CODE)).answer.type, 'welcome');
  }));

test('ignores X-Forwarded-For unless told to trust it', () =>
  withServer({ limits: { socketsPerAddress: 1 } }, async ({ url }) => {
    await enter(url, CODE, {}, forwardedFor('192.0.2.1'));
    await assertRefused(await connect(url, CODE, forwardedFor('192.0.2.2')), 'too-many-sockets');
  }));

test('counts by the address that a trusted proxy saw, and an IPv6 home as one', () =>
  withServer({ trustProxy, limits: { socketsPerAddress: 1 } }, async ({ url }) => {
    for (const [addresses, expected] of [
      ['192.0.2.1', 'welcome'],
      ['192.0.2.2', 'welcome'],
      ['192.0.2.3, 192.0.2.1', 'refused'],
      ['::ffff:192.0.2.2', 'refused'],
      ['2001:db8:0:1::1', 'welcome'],
      ['2001:db8:0:1::2', 'refused'],
      ['2001:db8:0:2::1', 'welcome'],
      ['nonsense', 'welcome'],
      ['other nonsense', 'refused'],
    ]) {
      assert.is((await enter(url, CODE, {}, forwardedFor(addresses))).answer.type, expected, addresses);
    }
  }));

test('stops a guesser, whether it asks to join or to open rooms, and no one else', () =>
  withServer({ trustProxy, limits: { wrongCodeBurst: 3, wrongCodesPerSecond: 0.001 } }, async ({ url }) => {
    const { secret, load } = hello();
    await enter(url, CODE, { secret, load });
    for (let guests = 0; guests < 5; guests++) assert.is((await enter(url, CODE)).answer.type, 'welcome');
    assert.is((await enter(url, randomCode(), { create: false })).answer.reason, 'unknown-room');
    assert.is((await enter(url, randomCode())).answer.type, 'welcome');

    for (const code of [randomCode(), CODE])
      assert.is((await enter(url, code)).answer.reason, 'too-many-codes');
    assert.is((await enter(url, CODE, { secret, load })).answer.type, 'welcome');
    assert.is((await enter(url, CODE, {}, forwardedFor('192.0.2.1'))).answer.type, 'welcome');
  }));

test('logs refusals as counts, with no code, secret or address', async () => {
  const lines = [];
  await withServer({ log: (line) => lines.push(line), limits: { keepAliveMs: 20 } }, async ({ url }) => {
    await enter(url, randomCode());
    await enter(url, CODE, { create: false });
    while (lines.length === 0) await sleep(20);
  });
  assert.equal(lines, ['refused: 1 unknown-room']);
});

test.run();
