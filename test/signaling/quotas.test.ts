import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LIMITS } from '../../signaling/protocol.ts';
import { Quotas } from '../../signaling/quotas.ts';

const limits = { ...LIMITS, wrongCodeBurst: 2, wrongCodesPerSecond: 1 };

test('gives back one wrong code a second, up to the burst', () => {
  const { wrongCodes } = new Quotas(limits).of('a');
  const taken = [0, 0, 0, 999, 1001, 1001, 60_000, 60_000, 60_000].map((nowMs) => wrongCodes.take(nowMs));
  assert.equal(taken, [true, true, false, false, true, false, true, true, false]);
});

test('forgets an address only when it has no socket and owes nothing', () => {
  const quotas = new Quotas(limits);
  const before = ['connected', 'owing', 'gone'].map((network) => [network, quotas.of(network)] as const);
  quotas.of('connected').sockets++;
  quotas.of('owing').wrongCodes.take(0);
  const keptAt = (nowMs) => {
    quotas.forgetUnused(nowMs);
    return before.filter(([network, quota]) => quotas.of(network) === quota).map(([network]) => network);
  };
  assert.equal(keptAt(500), ['connected', 'owing']);
  assert.equal(keptAt(1000), ['connected']);
});

test.run();
