import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readGoldens } from '../golden/files.ts';
import { root, run, scratchFolder } from '../support/command.ts';

const goldens = readGoldens();
const [first] = Object.values(goldens);
const reseeded = JSON.stringify({ ...JSON.parse(first), seed: -1 });

const script = join(scratchFolder(), 'run.js');
buildSync({
  entryPoints: [join(root, 'test/system/engine-run.ts')],
  outfile: script,
  bundle: true,
  target: 'es2022',
  banner: { js: 'globalThis.print ??= console.log;' },
  define: { FILES: JSON.stringify({ ...goldens, reseeded }) },
});

const ENGINES = { V8: process.execPath, SpiderMonkey: 'js102', JavaScriptCore: 'jsc' };
const results = {};

function resultsOn(engine) {
  if (results[engine]) return results[engine];
  const { status, stdout, stderr } = run(ENGINES[engine], [script], { maxBuffer: 2 ** 26 });
  assert.is(status, 0, stdout + stderr);
  return (results[engine] = JSON.parse(stdout));
}

for (const engine of Object.keys(ENGINES)) {
  test(`${engine} passes the golden replays, and fails one whose seed was changed`, () => {
    const verdicts = Object.entries(resultsOn(engine).checked).map(([name, { ok }]) => [name, ok]);
    assert.equal(verdicts, [...Object.keys(goldens).map((name) => [name, true]), ['reseeded', false]]);
  });

  if (engine === 'V8') continue;
  test(`${engine} plays fresh matches of computer players to the same bytes as V8`, () => {
    const expected = Object.entries(resultsOn('V8').fresh);
    assert.ok(expected.length >= 9);
    for (const [match, replay] of expected) assert.ok(resultsOn(engine).fresh[match] === replay, match);
  });
}

test.run();
