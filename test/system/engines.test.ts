import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readGoldens } from '../golden/files.ts';
import { root, run, scratchFolder } from '../support/command.ts';
import { arcade, plant } from '../support/tank-project.ts';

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

  test(`${engine} gives the same int32s as V8 for all fixed-point arithmetic`, () => {
    const expected = resultsOn('V8').arithmetic;
    assert.equal(Object.keys(expected), ['multiply', 'divide', 'sqrt', 'hypot', 'sin', 'cos', 'atan2']);
    for (const [name, values] of Object.entries(resultsOn(engine).arithmetic)) {
      assert.is(values.length, expected[name].length);
      const firstBad = values.findIndex((value, i) => value === null || value !== expected[name][i]);
      assert.is(firstBad, -1, `${name} differs for operands ${firstBad}`);
    }
  });
}

for (const engine of ['jsc', 'spidermonkey']) {
  test(`check --engine ${engine} plays an outside game there, and a built-in one`, () => {
    // Only Node has `process`.
    const onNode = plant('node', {
      'battle.hits[seat]++': "battle.hits[seat] += typeof process === 'object' ? 1 : 2",
    });
    const sound = plant('sound');
    arcade(`record --game-module ${sound.module} --game tanks --seed 1 --out tanks.json`);
    arcade('record --game chroma-chase --seed 1 --frames 60 --out chase.json');
    const check = ({ module }, flags) =>
      arcade(`check tanks.json chase.json --json --game-module ${module} ${flags}`);
    assert.is(check(sound, `--engine ${engine} --sync-test`).status, 0);
    assert.is(check(onNode, '--sync-test').status, 0);
    const { status, stdout } = check(onNode, `--engine ${engine}`);
    const verdicts = JSON.parse(stdout).files.map(({ ok, firstBadFrame }) => firstBadFrame ?? ok);
    assert.equal([status, verdicts], [1, [60, true]]);
  });
}

test.run();
