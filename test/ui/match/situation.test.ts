import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { situationText } from '../../../src/ui/match/situation.ts';

const PLAYING = { role: 'playing', seats: [0], waitingFor: [] };
const describe = ({ view, ...status }) =>
  situationText({ phase: 'playing', ...view }, { ...PLAYING, ...status }, (address) => address.toUpperCase());

test('ordinary play needs no words, and nor does its end', () => {
  assert.is(describe({}), undefined);
  assert.is(describe({ view: { phase: 'over', room: { result: 'final' } }, seats: [] }), undefined);
});

for (const [change, words] of [
  [{ waitingFor: ['a', 'b'] }, /^Waiting for A and B/],
  [{ waitingFor: ['a', 'b'], view: { waiting: 'reconnecting' } }, /^Reconnecting/],
  [{ view: { phase: 'over', room: { result: 'provisional' } } }, /cut off/],
  [{ role: 'catching-up', seats: [] }, /Catching up/],
  [{ role: 'catching-up', benched: 'slow' }, /too slow/],
  [{ role: 'joining', seats: [] }, /your seat/],
  [{ role: 'watching', seats: [] }, /watching/],
  [{ role: 'catching-up', problem: 'no-source' }, /reload/],
  [{ role: 'watching', problem: 'no-route' }, /another network/],
]) {
  test(`${JSON.stringify(change)} is explained`, () => assert.match(describe(change), words));
}

test.run();
