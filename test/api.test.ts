import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { makeReference, REFERENCE_FILE } from '../scripts/api/reference.ts';
import { publicSurface } from '../scripts/api/surface.ts';

const surface = publicSurface();

test('every type that a public signature names is exported', () => {
  const uses = surface.flatMap(({ name, uses }) => uses.map((used) => ({ ...used, by: name })));
  assert.ok(uses.some(({ name, by }) => name === 'Recording' && by === 'MatchView'));
  assert.equal(
    uses.filter(({ isExported }) => !isExported).map(({ name, by }) => `${by} names ${name}`),
    [],
  );
});

test('the API reference is that of these types', async () => {
  const isCurrent = readFileSync(REFERENCE_FILE, 'utf8') === (await makeReference(surface));
  assert.ok(isCurrent, 'docs/api.md is out of date: run npm run api');
});

test.run();
