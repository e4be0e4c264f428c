import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { games } from '../../src/sim/games.ts';
import { runScenarios, ScenarioError } from './runner.ts';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const [good] = JSON.parse(readFileSync(here('cases/chroma-snake.json'), 'utf8'));
const wrong = { ...good, name: 'wrong', expect: { ...good.expect, spawnable: 3 } };

const scratch = mkdtempSync(join(tmpdir(), 'scenarios-'));
test.after(() => rmSync(scratch, { recursive: true }));

function folderWith(text) {
  const folder = mkdtempSync(join(scratch, 'cases-'));
  writeFileSync(join(folder, 'cases.json'), text);
  return folder;
}

function runCommand(folder) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', 'tsx', here('run.ts'), folder]);
  return { status, lines: `${stdout}${stderr}`.trimEnd().split('\n') };
}

test('every game has bundled cases, and all pass', async () => {
  const results = await runScenarios(here('cases'));
  assert.equal(
    results.filter(({ problems }) => problems.length > 0),
    [],
  );
  for (const { id } of games)
    assert.ok(
      results.some(({ file }) => file === `${id}.json`),
      id,
    );
});

test('the command ends on the counts, and exits 0, 1 or 2', () => {
  assert.equal(runCommand(folderWith(JSON.stringify([good]))), { status: 0, lines: ['1 passed, 0 failed'] });
  assert.equal(runCommand(folderWith(JSON.stringify([good, wrong]))), {
    status: 1,
    lines: ['FAIL cases.json: wrong', '  spawnable: expected 3, got 19', '1 passed, 1 failed'],
  });
  const missing = join(scratch, 'missing');
  assert.equal(runCommand(missing), {
    status: 2,
    lines: [`There is no folder ${missing}; name one that holds scenario files.`],
  });
});

test('a file with a byte order mark and CRLF reads the same', async () => {
  const [result] = await runScenarios(
    folderWith(`\uFEFF${JSON.stringify([good], null, 2).replaceAll('\n', '\r\n')}`),
  );
  assert.equal(result.problems, []);
});

for (const [name, folder, message] of [
  ['an empty folder', () => mkdtempSync(join(scratch, 'empty-')), /holds no scenarios/],
  ['a folder of empty lists', () => folderWith('[]'), /holds no scenarios/],
  ['a file for a folder', () => here('run.ts'), /There is no folder/],
  ['broken JSON', () => folderWith('[{"name"'), /cases\.json cannot be read as JSON/],
  ['a case outside a list', () => folderWith(JSON.stringify(good)), /cases\.json is not a list of cases/],
]) {
  test(`${name} is refused`, async () => {
    const error = await runScenarios(folder()).catch((error) => error);
    assert.instance(error, ScenarioError);
    assert.match(error.message, message);
  });
}

for (const [change, message] of [
  [{ game: 'chess' }, /^game should be chroma-snake or/],
  [{ expect: undefined }, /^expect is missing/],
  [{ expect: {} }, /^expect should name at least one value/],
  [{ expect: { spawnabel: 19 } }, /^spawnabel: expected 19, got undefined/],
  [{ steps: ['z up'] }, /the step "z up"/],
  [{ steps: ['border bounce'] }, /not "bounce"/],
  [{ snakes: { a: '9,9R' } }, /"9,9R" is not a cell of the board/],
  [{ remains: '2,2B' }, /"2,2R" gives a cell a second colour/],
  [{ width: 1e9 }, /from 1 to 128/],
]) {
  test(`a bad case fails with ${message}, and the next one still runs`, async () => {
    const [bad, next] = await runScenarios(folderWith(JSON.stringify([{ ...good, ...change }, good])));
    assert.match(bad.problems[0], message);
    assert.equal(next.problems, []);
  });
}

test.run();
