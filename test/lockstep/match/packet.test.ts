import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Malformed } from '../../../src/lockstep/bytes.ts';
import { CHUNK_FRAMES } from '../../../src/lockstep/match/messages.ts';
import {
  isInputPacket,
  makeInputPacket,
  makeMessage,
  MAX_PACKET_FRAMES,
  parseInputPacket,
  parseMessage,
} from '../../../src/lockstep/match/packet.ts';

const seeded = { seed: 1, numRuns: 1000 };
const upTo = (max) => fc.nat({ max });
const plain = (fields) => fc.record(fields, { noNullPrototype: true });
const orNone = (arbitrary) => fc.option(arbitrary, { nil: undefined });

const report = plain({
  transitMs: upTo(0xffff),
  marginMs: upTo(5000),
  lossPerMille: upTo(1000),
  distanceMs: upTo(5000),
  clockMs: fc.integer({ min: -1e4, max: 3e7 }),
  confirmed: fc.integer({ min: 50, max: 648_000 }),
  checksum: orNone(plain({ frame: upTo(50), hash: fc.integer() })),
});

const inputPacket = (width, maxInput) =>
  plain({
    tag: upTo(0xffff),
    sequence: upTo(63),
    stampMs: upTo(0xffff),
    lastFrame: fc.integer({ min: MAX_PACKET_FRAMES, max: 648_000 }),
    inputs: fc
      .array(fc.array(fc.oneof(upTo(1), upTo(maxInput)), { minLength: width, maxLength: width }), {
        maxLength: MAX_PACKET_FRAMES,
        size: 'max',
      })
      .map((frames) => frames.flat()),
    ack: upTo(648_000),
    report: orNone(report),
  });

const parse = (bytes) =>
  isInputPacket(bytes)
    ? parseInputPacket(bytes, { tag: 0, width: 1, maxInput: 127 })
    : parseMessage(0, bytes);

function throwsOnlyMalformed(bytes) {
  try {
    parse(bytes);
    return true;
  } catch (error) {
    return error instanceof Malformed;
  }
}

test('an input packet has the documented bytes', () => {
  const packet = { tag: 9, sequence: 5, stampMs: 0x1234, lastFrame: 300, ack: 298, inputs: [2, 2, 2, 9] };
  assert.equal([...makeInputPacket(packet, 1)], [5, 9, 0, 0x34, 0x12, 0xac, 0x02, 3, 2 * 8 + 2, 9 * 8]);
});

for (const [width, maxInput] of [
  [1, 127],
  [4, 2 ** 31 - 1],
]) {
  test(`any packet of ${width} inputs a frame, up to ${maxInput}, comes back as it was sent`, () => {
    const property = fc.property(inputPacket(width, maxInput), (packet) =>
      assert.equal(
        parseInputPacket(makeInputPacket(packet, width), { tag: packet.tag, width, maxInput }),
        packet,
      ),
    );
    fc.assert(property, { ...seeded, numRuns: 300 });
  });
}

test('any bytes are a packet or Malformed', () => {
  const start = fc.constantFrom([], [0, 0, 0], [0x40, 0, 0], [0x80, 0, 0, 0, 0], [0x81]);
  fc.assert(
    fc.property(start, fc.uint8Array(), (head, rest) => throwsOnlyMalformed(Uint8Array.of(...head, ...rest))),
    seeded,
  );
});

test('any JSON is a message or Malformed', () => {
  const kind = fc.constantFrom('status', 'frames', 'follow', 'answer', 'state', 'toString', '__proto__');
  const message = fc.oneof(
    fc.jsonValue(),
    fc.tuple(kind, fc.object()).map(([kind, rest]) => ({ ...rest, kind })),
  );
  fc.assert(
    fc.property(message, (message) => throwsOnlyMalformed(makeMessage(0, message))),
    { ...seeded, numRuns: 500 },
  );
});

test('what is past a limit is refused', () => {
  const nested = new TextEncoder().encode('['.repeat(200_000));
  const head = [0, 0, 0, 0, 0, 0xff, 0x7f, 0];
  for (const bytes of [
    [],
    [...head, ...Array(9).fill(7)],
    [...head, 0x80, 0x08],
    [0x80, 0, 0, 0, 0, ...nested],
  ]) {
    assert.throws(
      () => parse(Uint8Array.from(bytes)),
      (error) => error instanceof Malformed,
    );
  }
});

test('the fullest chunk of log is under 16 KiB', () => {
  const inputs = Array(CHUNK_FRAMES).fill(Array(16).fill(127));
  const message = {
    kind: 'frames',
    serial: 1,
    epoch: 1,
    after: 1,
    inputs,
    events: [],
    hash: -1,
    digest: -1,
    head: 1,
  };
  assert.ok(makeMessage(0, message).length < 16 * 1024);
});

test.run();
