import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Malformed } from '../../../src/lockstep/match/bytes.ts';
import { commandOf, inputOf, makeEntry, MAX_ENTRY } from '../../../src/lockstep/match/entry.ts';
import { CHUNK_FRAMES } from '../../../src/lockstep/match/messages.ts';
import { makePacket, MAX_MESSAGE_BYTES, parsePacket } from '../../../src/lockstep/match/wire.ts';

const seeded = { seed: 1, numRuns: 2000 };
const upTo = (max) => fc.nat({ max });

const report = fc
  .record({
    viewNumber: upTo(1e6),
    hears: upTo(0xffff),
    transitMs: upTo(0xffff),
    marginMs: upTo(5000),
    lossPerMille: upTo(1000),
    clockMs: fc.integer({ min: -1e4, max: 3e7 }),
    confirmed: fc.integer({ min: 50, max: 648_000 }),
    claim: fc.option(fc.record({ frame: upTo(50), hash: fc.integer() }, { noNullPrototype: true }), {
      nil: undefined,
    }),
  })
  .map((fields) => ({ ...fields }));

const inputPacket = fc
  .record({
    kind: fc.constant('inputs'),
    tag: upTo(255),
    sequence: upTo(63),
    stampMs: upTo(0xffff),
    lastFrame: fc.integer({ min: 96, max: 648_000 }),
    entries: fc.array(fc.oneof(upTo(1), upTo(MAX_ENTRY)), { maxLength: 96, size: 'max' }),
    ack: upTo(648_000),
    report: fc.option(report, { nil: undefined }),
  })
  .map((fields) => ({ ...fields }));

const parsesOrIsMalformed = (bytes) => {
  try {
    return typeof parsePacket(bytes).kind === 'string';
  } catch (error) {
    return error instanceof Malformed;
  }
};

test('an input packet has the documented bytes', () => {
  const packet = {
    kind: 'inputs',
    tag: 9,
    sequence: 5,
    stampMs: 0x1234,
    lastFrame: 300,
    ack: 298,
    entries: [2, 2, 2, 9],
  };
  assert.equal([...makePacket(packet)], [5, 9, 0x34, 0x12, 0xac, 0x02, 3, 2 * 8 + 2, 9 * 8]);
});

test('any input packet comes back as it was sent', () => {
  fc.assert(
    fc.property(inputPacket, (packet) => assert.equal(parsePacket(makePacket(packet)), packet)),
    seeded,
  );
});

test('an entry keeps four inputs and a command apart', () => {
  const entry = makeEntry([127, 0, 5, 127], 'resume');
  assert.equal(
    [0, 1, 2, 3].map((seat) => inputOf(entry, seat)),
    [127, 0, 5, 127],
  );
  assert.equal([commandOf(entry), commandOf(makeEntry([127, 127, 127, 127]))], ['resume', undefined]);
});

test('any bytes are a packet or Malformed', () => {
  const first = fc.oneof(upTo(255), fc.integer({ min: 0x80, max: 0x83 }));
  fc.assert(
    fc.property(first, fc.uint8Array(), (a, rest) => parsesOrIsMalformed(Uint8Array.of(a, ...rest))),
    seeded,
  );
});

test('any JSON is a message or Malformed', () => {
  const kind = fc.constantFrom('beacon', 'frames', 'join', 'decision', 'state', 'toString', '__proto__');
  const message = fc.oneof(
    fc.jsonValue(),
    fc.tuple(kind, fc.object()).map(([kind, rest]) => ({ ...rest, kind })),
  );
  fc.assert(
    fc.property(fc.constantFrom('open', 'member'), message, (kind, message) =>
      parsesOrIsMalformed(makePacket({ kind, tag: 0, message })),
    ),
    { ...seeded, numRuns: 500 },
  );
});

test('what is past a limit is refused', () => {
  const nested = new TextEncoder().encode('['.repeat(200_000));
  const longRuns = [0, 0, 0, 0, 0xff, 0x7f, 0, ...Array(13).fill(7)];
  const huge = new Uint8Array(MAX_MESSAGE_BYTES + 1).fill(0x82, 0, 1);
  for (const bytes of [[], longRuns, [0x80, ...nested], huge]) {
    assert.throws(
      () => parsePacket(Uint8Array.from(bytes)),
      (error) => error instanceof Malformed,
    );
  }
});

test('the fullest piece of log is under 16 KiB', () => {
  const inputs = Array(CHUNK_FRAMES).fill(Array(16).fill(127));
  const message = { kind: 'frames', serial: 1, after: 1, inputs, events: [], hash: -1, digest: -1, head: 1 };
  assert.ok(makePacket({ kind: 'open', message }).length < 16 * 1024);
});

test.run();
