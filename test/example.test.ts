import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { simulateNetwork } from '../src/index.ts';
import { commandIn, root, scratchFolder } from './support/command.ts';

const folder = scratchFolder(join(root, 'node_modules/.cache'));
const arcade = commandIn(folder);
const gameFile = join(folder, 'game.mjs');

buildSync({
  entryPoints: [join(root, 'docs/example/coin-dash.mjs')],
  outfile: gameFile,
  alias: { 'lockstep-arcade': join(root, 'src/index.ts') },
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});

const recorded = arcade('record --game-module game.mjs --game coin-dash --seed 1 --out match.json');

test('the example game is recorded and checked through --game-module', () => {
  assert.match(recorded.stdout, 'played to the end');
  assert.is(arcade('check --game-module game.mjs --sync-test match.json').status, 0);
  assert.is(arcade('diff --game-module game.mjs match.json match.json').status, 0);
  const { status, stderr } = arcade('check match.json');
  assert.is(status, 2);
  assert.match(stderr, 'needs the game "coin-dash"');
});

test('the sync test names a fault that is planted in the example game', () => {
  const source = readFileSync(gameFile, 'utf8');
  const planted = `let taken = 0;\n${source.replace(/(\.coins\[seat\d*\])\+\+/, '$1 = ++taken')}`;
  writeFileSync(join(folder, 'faulty.mjs'), planted);
  const { status, stdout } = arcade('check --game-module faulty.mjs --sync-test match.json');
  assert.is(status, 1);
  assert.match(stdout, /On frame \d+ one step gives two results: coins\[\d\] is \d, then \d/);
});

test('the example game survives the network simulator', async () => {
  const { coinDash } = await import(pathToFileURL(gameFile).href);
  for (const seed of [1, 2, 3]) {
    assert.is(simulateNetwork({ game: coinDash, settings: { goal: 1000 }, seed }).failure, undefined);
  }
});

test.run();
