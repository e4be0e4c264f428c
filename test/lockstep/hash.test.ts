import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatHash, hashText, hashWords, mix } from '../../src/lockstep/hash.ts';

test('the hashes that replays store never change', () => {
  assert.equal([mix(0, 0), mix(1, 2), mix(-1, 2 ** 31 - 1)], [2135587861, 1509053556, -11830251]);
  assert.equal(['', 'cells', 'Zoë 🐍'].map(hashText), [0, 469883042, 1609846075]);
  const lists = [[], [1, 2, 3], [1, 2, 3, 4], [-1, 2, -3, 4, -5, 6, -7, 8, -9]];
  assert.equal(
    lists.map((words) => hashWords(Int32Array.from(words))),
    [-676891809, -1903292652, -1758373515, -2039750139],
  );
});

test('one changed bit always shows', () => {
  const property = fc.property(
    fc.int32Array({ minLength: 1, maxLength: 40 }),
    fc.nat(),
    fc.nat(31),
    (words, at, bit) => {
      const before = hashWords(words);
      words[at % words.length] ^= 1 << bit;
      return hashWords(words) !== before;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a value that moves to another place shows, and so does the length of a run of zeros', () => {
  const hashes = new Set();
  for (let at = 0; at < 200; at++) {
    hashes.add(hashWords(new Int32Array(200).with(at, 1)));
    hashes.add(hashWords(new Int32Array(at)));
  }
  assert.is(hashes.size, 400);
});

test('a hash is shown as eight hexadecimal digits', () => {
  assert.equal([0, 0xabc, -1].map(formatHash), ['00000000', '00000abc', 'ffffffff']);
});

test.run();
