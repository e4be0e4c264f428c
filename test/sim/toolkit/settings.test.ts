import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../../src/sim/toolkit/settings.ts';

const specs = {
  size: { kind: 'integer', label: 'Size', default: 5, min: 0, max: 9 },
  seats: { kind: 'integer', label: 'Seats', default: 3, min: 3, max: 3 },
  mode: { kind: 'choice', label: 'Mode', default: 'a', choices: ['a', 'b'] },
  fast: { kind: 'flag', label: 'Fast', default: true },
};

test('defaults fill in, in the order of the specs, and 0 and false are kept', () => {
  const settings = readSettings(specs, { fast: false, size: 0, mode: undefined });
  assert.is(JSON.stringify(settings), '{"size":0,"seats":3,"mode":"a","fast":false}');
});

for (const [given, message] of [
  [{ size: 10 }, 'The setting size cannot be 10; use a whole number from 0 to 9.'],
  [{ size: 1.5 }, 'The setting size cannot be 1.5; use a whole number from 0 to 9.'],
  [{ size: '5' }, 'The setting size cannot be "5"; use a whole number from 0 to 9.'],
  [{ size: null }, 'The setting size cannot be that; use a whole number from 0 to 9.'],
  [{ seats: 2 }, 'The setting seats cannot be 2; use 3.'],
  [{ mode: '\u001b[2J' }, 'The setting mode cannot be "\\u001b[2J"; use a or b.'],
  [{ mode: 'x'.repeat(1000) }, `The setting mode cannot be "${'x'.repeat(39)}; use a or b.`],
  [{ fast: 1 }, 'The setting fast cannot be 1; use true or false.'],
  [{ toString: 1 }, 'There is no setting "toString"; use one of size, seats, mode, fast.'],
]) {
  test(message, () => {
    assert.throws(
      () => readSettings(specs, given),
      (error) => error instanceof RangeError && error.message === message,
    );
  });
}

test.run();
