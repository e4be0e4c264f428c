// The routes and signaling version 1, spelt out here and not taken from signaling/, so that they cannot follow a change.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { on, once } from 'node:events';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WebSocket } from 'ws';
import { root } from '../support/command.ts';

const flags = '--host 127.0.0.1 --stun stun:127.0.0.1:9 --turn turn:127.0.0.1:9 --trust-proxy 127.0.0.1';
const server = spawn(process.execPath, [join(root, 'dist/cli.js'), 'serve', ...flags.split(' ')], {
  env: { ...process.env, PORT: '0', TURN_SECRET: 'secret' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.on('exit', () => server.kill());
const url = await new Promise((resolve, reject) => {
  let printed = '';
  server.stdout.on('data', (text) => {
    const found = /On this machine: +(\S+)\n/.exec((printed += text));
    if (found) resolve(found[1]);
  });
  server.on('exit', () => reject(new Error('serve did not start')));
});

async function connect(code, digit, fields = {}) {
  const socket = new WebSocket(new URL(`signal/${code}`, url).href.replace('http', 'ws'));
  const inbox = on(socket, 'message', { signal: AbortSignal.timeout(60_000) });
  const send = (message) => socket.send(JSON.stringify(message));
  const next = async () => {
    const message = JSON.parse((await inbox.next()).value[0]);
    return message.type === 'ping' ? next() : message;
  };
  await once(socket, 'open');
  const [secret, load] = [digit.repeat(32), digit.repeat(8)];
  send({ type: 'hello', version: 1, secret, load, create: false, ...fields });
  const address = `${createHash('sha256').update(secret).digest('hex').slice(0, 16)}.${load}`;
  return { socket, send, next, address };
}

const pick = (object, ...keys) => keys.map((key) => object[key]);

test('the routes answer', async () => {
  const statuses = { 'icon.svg': 200, 'icon.png': 200, 'manifest.json': 200, 'service-worker.js': 200 };
  for (const [path, status] of Object.entries({ ...statuses, 'signal/7KQ2M9XD': 426, 'none.js': 404 })) {
    const response = await fetch(new URL(path, url));
    await response.arrayBuffer();
    assert.is(response.status, status, path);
  }
  assert.match(await (await fetch(url)).text(), '<lockstep-arcade');
  const health = await (await fetch(new URL('healthz', url))).json();
  assert.equal(pick(health, 'ok', 'rooms', 'sockets'), [true, 0, 0]);
});

test('two clients of version 1 meet, signal and part', async () => {
  const host = await connect('7KQ2M9XD', 'a', { create: true });
  const welcome = await host.next();
  assert.equal(pick(welcome, 'type', 'self', 'members'), ['welcome', host.address, []]);
  assert.equal(
    welcome.iceServers.flatMap(({ urls }) => urls),
    ['stun:127.0.0.1:9', 'turn:127.0.0.1:9'],
  );
  assert.ok(welcome.iceServers[1].username && welcome.iceServers[1].credential);

  const guest = await connect('7KQ2M9XD', 'b');
  assert.equal((await guest.next()).members, [host.address]);
  assert.equal(pick(await host.next(), 'type', 'address'), ['joined', guest.address]);
  guest.send({ type: 'signal', to: host.address, data: 'offer' });
  assert.equal(pick(await host.next(), 'type', 'from', 'data'), ['signal', guest.address, 'offer']);
  guest.send({ type: 'ping' });
  assert.is((await guest.next()).type, 'pong');
  guest.socket.close();
  assert.equal(pick(await host.next(), 'type', 'address'), ['left', guest.address]);
  host.socket.close();
});

test('refusals keep their names', async () => {
  for (const [code, fields, reason] of [
    ['00000000', {}, 'unknown-room'],
    ['0', {}, 'bad-code'],
    ['00000000', { secret: 'short' }, 'bad-message'],
    ['00000000', { version: 1000 }, 'server-outdated'],
  ]) {
    const client = await connect(code, 'c', fields);
    assert.equal(pick(await client.next(), 'type', 'reason'), ['refused', reason]);
  }
});

test('SIGTERM ends the server with status 0', async () => {
  server.kill();
  assert.equal(await once(server, 'exit'), [0, null]);
});

test.run();
