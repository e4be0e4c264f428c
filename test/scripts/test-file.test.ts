import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runTestFile } from '../../scripts/test-file.mjs';

const PASS = 'test("passes", () => {});';
const FAIL = 'test("fails", () => { throw new Error("no"); });';

async function run(body: string, limitMs = 120_000) {
  const folder = mkdtempSync(join(tmpdir(), 'test-file-'));
  const file = join(folder, 'case.mjs');
  writeFileSync(file, `import { test } from '${import.meta.resolve('uvu')}';\n${body}`);
  const { passed, failed, fault } = await runTestFile([file], limitMs);
  rmSync(folder, { recursive: true });
  return [passed, failed, fault];
}

const cases = {
  'passing tests': [`${PASS} ${PASS} test.run();`, [2, 0, undefined]],
  'the suite after a failing one': [`${FAIL} test.run(); ${PASS} test.run();`, [1, 1, undefined]],
  'tests that are never run': [PASS, [0, 1, 'ended without a summary']],
  'a suite with no tests': ['test.run();', [0, 1, 'has no tests']],
  'a skipped test': [`${PASS} test.skip("later", () => {}); test.run();`, [1, 1, 'skipped 1']],
  'a promise that never settles': [
    'test("waits", () => new Promise(() => {})); test.run();',
    [0, 1, 'ended without a summary'],
  ],
  'a hook that throws': [`test.before(() => { throw 1; }); ${PASS} test.run();`, [0, 1, undefined]],
  'a crash after the summary': [
    'test("leaves", () => { setTimeout(() => process.exit(3)); }); test.run();',
    [1, 1, 'exited with 3'],
  ],
};

for (const [name, [body, expected]] of Object.entries(cases)) {
  test(`counts ${name}`, async () => assert.equal(await run(body), expected));
}

test('ends a file that hangs', async () => {
  assert.equal(await run('for (;;);', 500), [0, 1, 'still running after 0.5 s']);
});

test.run();
