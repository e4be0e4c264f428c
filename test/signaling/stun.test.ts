import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { answerStun } from '../../signaling/stun.ts';
import { withServer } from '../support/signaling.ts';

// The transaction, addresses and encoded attributes are those of RFC 5769's sample responses.
const COOKIE_AND_ID = '2112a442b7e7a701bc34d686fa87dfae';
const CLIENT = { address: '192.0.2.1', port: 32853 };
const IPV4_ANSWER = `0101000c${COOKIE_AND_ID}002000080001a147e112a643`;

function request(attributes = '', type = '0001') {
  const length = (attributes.length / 2).toString(16).padStart(4, '0');
  return Buffer.from(type + length + COOKIE_AND_ID + attributes, 'hex');
}
const answer = (packet, from = {}) => answerStun(packet, { ...CLIENT, ...from })?.toString('hex');

test('tells a client its address', () => {
  assert.is(answer(request()), IPV4_ANSWER);
  assert.is(answer(request(), { address: '::ffff:192.0.2.1' }), IPV4_ANSWER);
  assert.is(
    answer(request(), { address: '2001:db8:1234:5678:11:2233:4455:6677' }),
    `01010018${COOKIE_AND_ID}002000140002a1470113a9faa5d3f179bc25f4b5bed2b9d9`,
  );
  assert.ok(answer(request(), { address: 'fe80::1%br-lan.2' }));
});

test('skips optional attributes, and gives error 420 for a required one that it does not know', () => {
  assert.is(answer(request('802200036162630080280004deadbeef')), IPV4_ANSWER);
  assert.is(answer(request('0003000400000006')), `01110010${COOKIE_AND_ID}0009000400000414000a000200030000`);
});

test('is silent to anything but a whole Binding request', () => {
  for (const packet of [
    request().subarray(0, 19),
    request().fill(0, 4, 8),
    Buffer.concat([request(), Buffer.alloc(4)]),
    request('80220008abcd0000'),
    request('8022'),
    request('', '0011'),
    Buffer.from(IPV4_ANSWER, 'hex'),
  ]) {
    assert.is(answer(packet), undefined, packet.toString('hex'));
  }
});

test('answers on its own port number between malformed packets, never at much greater length', () =>
  withServer({}, async ({ port }) => {
    const bodies = fc.sample(fc.uint8Array({ maxLength: 64 }), { seed: 1, numRuns: 1000 });
    const socket = createSocket('udp4');
    await once(socket.bind(0, '127.0.0.1'), 'listening');
    try {
      for (const body of bodies) {
        const packet = request(
          Buffer.from(body.map((byte, at) => (at % 4 === 2 ? 0 : byte & 0x87))).toString('hex'),
        );
        assert.ok((answerStun(packet, CLIENT)?.length ?? 0) <= packet.length + 12);
        const isAnswered = answerStun(packet, CLIENT) !== undefined;
        for (const bytes of isAnswered ? [body] : [body, packet]) socket.send(bytes, port, '127.0.0.1');
        socket.send(request(), port, '127.0.0.1');
        const [reply] = await once(socket, 'message', { signal: AbortSignal.timeout(30_000) });
        assert.is(reply.toString('hex'), answer(request(), socket.address()));
      }
    } finally {
      socket.close();
    }
  }));

test.run();
