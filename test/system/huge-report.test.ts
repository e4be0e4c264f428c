import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { root, run, scratchFolder } from '../support/command.ts';

const report = JSON.parse(readFileSync(join(root, 'test/golden/desync-report.json'), 'utf8'));
const file = join(scratchFolder(), 'report.json');
const fields = (count, nameOf) => Object.fromEntries(Array.from({ length: count }, (_, i) => [nameOf(i), 1]));

const cases = {
  'eight million cells': [() => ({ cells: Array(8_000_000).fill(1) }), 'and 7999992 more in cells'],
  '590,000 fields': [() => fields(590_000, (i) => `f${i}`), 'and 589960 more in other fields'],
  'names of a megabyte': [() => fields(15, (i) => `${i}`.padEnd(2 ** 20, 'x')), 'x…: 1 in A, absent in B'],
};

for (const [name, [makeState, line]] of Object.entries(cases)) {
  test(`diff shows a state of ${name} in a screenful, within a heap of 256 MB`, () => {
    [report.sides[0].state, report.sides[1].state] = [makeState(), {}];
    writeFileSync(file, JSON.stringify(report));
    const { status, stdout, stderr } = run(process.execPath, [
      '--max-old-space-size=256',
      join(root, 'dist/cli.js'),
      'diff',
      file,
    ]);
    assert.equal([status, stderr], [1, '']);
    assert.ok(stdout.length < 3000, `${stdout.length} characters`);
    assert.match(stdout, line);
  });
}

test.run();
