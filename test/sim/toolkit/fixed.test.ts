import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fixed } from '../../../src/sim/toolkit/fixed.ts';

const { ONE } = fixed;
const int32 = fc.oneof(fc.integer(), fc.integer({ min: -4 * ONE, max: 4 * ONE }));
const forPairs = (check: (a: number, b: number) => void) =>
  fc.assert(fc.property(int32, int32, check), { seed: 1, numRuns: 3000 });
const wrapped = (whole: bigint) => Number(BigInt.asIntN(32, whole));

test('multiply and divide agree with exact arithmetic', () => {
  forPairs((a, b) => {
    assert.is(fixed.multiply(a, b), wrapped((BigInt(a) * BigInt(b)) / 65536n));
    assert.is(fixed.divide(a, b), b === 0 ? 0 : wrapped((BigInt(a) * 65536n) / BigInt(b)));
  });
});

test('sqrt and hypot round down', () => {
  forPairs((a, b) => {
    assert.is(fixed.sqrt(a), a < 0 ? 0 : Math.floor(Math.sqrt(a * ONE)));
    assert.ok(Math.abs(fixed.hypot(a >> 1, b >> 1) + 0.5 - Math.hypot(a >> 1, b >> 1)) <= 0.501);
  });
  assert.is(fixed.hypot(3 * ONE, -4 * ONE), 5 * ONE);
});

test('sin and cos are within one unit at every angle, and exact on the axes', () => {
  for (let angle = -ONE; angle <= ONE; angle++) {
    const radians = (angle / ONE) * 2 * Math.PI;
    assert.ok(Math.abs(fixed.sin(angle) - Math.sin(radians) * ONE) < 1);
    assert.ok(Math.abs(fixed.cos(angle) - Math.cos(radians) * ONE) < 1);
  }
  const axes = [0, 1, 2, 3].map((quarter) => (quarter * ONE) / 4);
  assert.equal(
    [axes.map(fixed.sin), axes.map(fixed.cos)],
    [
      [0, ONE, 0, -ONE],
      [ONE, 0, -ONE, 0],
    ],
  );
});

test('atan2 is within one unit for vectors of any length', () => {
  forPairs((y, x) => assert.ok(Math.abs(fixed.atan2(y, x) - (Math.atan2(y, x) / 2 / Math.PI) * ONE) < 1));
  assert.equal([fixed.atan2(0, 0), fixed.atan2(1, 1), fixed.atan2(0, -(2 ** 31))], [0, ONE / 8, ONE / 2]);
});

test.run();
