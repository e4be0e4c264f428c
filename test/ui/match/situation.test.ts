import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { situationText } from '../../../src/ui/match/situation.ts';

const PLAYING = { role: 'playing', seats: [0], waitingFor: [] };
const describe = (change) => situationText({ ...PLAYING, ...change }, (address) => address.toUpperCase());

test('ordinary play needs no words', () => assert.is(describe({}), undefined));

for (const [change, words] of [
  [{ waitingFor: ['a', 'b'] }, /^Waiting for A and B/],
  [{ role: 'catching-up', seats: [] }, /Catching up/],
  [{ role: 'joining', seats: [] }, /your seat/],
  [{ role: 'watching', seats: [] }, /watching/],
  [{ role: 'catching-up', problem: 'no-source' }, /reload/],
  [{ role: 'watching', problem: 'no-route' }, /TURN/],
  [{ role: 'watching', problem: 'diverged' }, /report/],
]) {
  test(`${JSON.stringify(change)} is explained`, () => assert.match(describe(change), words));
}

test.run();
