// released/commands.json is what the first release answered. Keys and lines may be added, and none taken away.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { root, run } from '../support/command.ts';
import { releasedProject } from './folder.ts';

const folder = releasedProject();
const read = (file) => readFileSync(join(folder, file), 'utf8');
const arcade = (line) =>
  run(process.execPath, [join(root, 'dist/cli.js'), ...line.split(' ')], { cwd: folder });

/** `actual` without what has been added since `expected`. A sentence may have grown at its end. */
function cutTo(expected, actual) {
  if (typeof expected === 'string') return actual?.startsWith?.(expected) ? expected : actual;
  if (Array.isArray(expected)) return actual?.map((item, i) => cutTo(expected[i], item));
  if (typeof expected !== 'object' || !expected || !actual) return actual;
  return Object.fromEntries(Object.keys(expected).map((key) => [key, cutTo(expected[key], actual[key])]));
}

for (const { line, status, stdout, json } of JSON.parse(read('commands.json'))) {
  test(line, () => {
    const result = arcade(line);
    assert.is(result.status, status, result.stderr);
    if (json) assert.equal(cutTo(json, JSON.parse(result.stdout)), json);
    else assert.equal(cutTo(stdout, result.stdout.split('\n').slice(0, stdout.length)), stdout);
    if (status === 2) assert.match(result.stderr, /^(error: .+\n)+$/);
  });
}

test("an outside game's replays were recorded to the same bytes", () => {
  for (const file of ['coin-dash.json', 'coin-dash-options.json'])
    assert.is(read(file), read(`files/${file}`));
});

test('the JUnit report has the same elements', () => {
  assert.match(read('junit.xml'), '<testsuite name="replays" tests="7" failures="1" errors="2"');
  assert.match(read('junit.xml'), '<testcase name="files/reseeded.json" classname="classic-snake"');
  assert.match(read('junit.xml'), /<error type="refused" message=.+<failure type="mismatch" message=/s);
});

for (const game of ['chroma-snake', 'chroma-chase', 'classic-snake']) {
  test(`record takes every released setting of ${game}, and writes format 1`, () => {
    const { settings, ...released } = JSON.parse(read(`files/${game}.json`));
    const sets = Object.entries(settings).map(([name, value]) => `--set ${name}=${value}`);
    const { status, stderr } = arcade(
      `record --game ${game} --seed 1 --frames 1 --out new.json ${sets.join(' ')}`,
    );
    assert.is(status, 0, stderr);
    const file = JSON.parse(read('new.json'));
    assert.equal([file.format, cutTo(settings, file.settings)], [1, settings]);
    assert.equal(Object.keys(file).sort(), [...Object.keys(released), 'settings'].sort());
  });
}

test('--version and --help answer', () => {
  assert.match(arcade('--version').stdout, /^\d+\.\d+\.\d+\n$/);
  const { status, stdout } = arcade('--help');
  assert.is(status, 0);
  for (const name of ['serve', 'record', 'check', 'diff', 'bot']) assert.match(stdout, `\n  ${name} `);
});

test.run();
