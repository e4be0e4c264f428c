// Programs made for the first release, over real WebRTC. The quick half of this promise is in test/compat/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, hostGame, PATIENCE_MS, startMatch, startServer, withArcade } from '../browser/harness.ts';
import { releasedProject } from '../compat/folder.ts';
import { run } from '../support/command.ts';

const folder = releasedProject();

function node(...args) {
  const { status, stdout, stderr } = run(process.execPath, args, { cwd: folder, timeout: PATIENCE_MS });
  assert.is(status, 0, stdout + stderr);
  return stdout;
}

let server;
test.before(async () => void (server = await startServer()));
test.after(() => server.stop());

test('Coin Dash is played, checked and compared as its guide said', () => {
  assert.match(node('play.mjs', server.url), /score (3:\d|\d:3)/);
  const files = ['--game-module', 'coin-dash.mjs', 'host.json', 'guest.json'];
  assert.match(node(CLI, 'check', '--sync-test', ...files), '2 passed');
  assert.match(node(CLI, 'diff', ...files), 'do not part');
});

test('a program sees the same phases, events, fields and failures', () => {
  const released = JSON.parse(readFileSync(join(folder, 'observed.json'), 'utf8'));
  assert.equal(JSON.parse(node('observe.mjs', server.url)), released);
});

test('bot ends on the same JSON keys, and exits with 2 when there is no room', async () => {
  assert.is(run(process.execPath, [CLI, 'bot', `${server.url}#0000-0000`]).status, 2);
  await withArcade(async ({ open, server }) => {
    const host = await open();
    const link = `${server.url}#${await hostGame(host, 'Chroma Snake')}`;
    const bot = spawn(process.execPath, [CLI, 'bot', link, '--frames', '30'], { timeout: PATIENCE_MS });
    const ending = Promise.all([text(bot.stdout), once(bot, 'exit')]);
    await host.waitForFunction(
      () => document.querySelector('lockstep-arcade').session.view.room.seats.length === 2,
    );
    await startMatch([host]);
    const [printed, [status]] = await ending;
    const { frames, hash, desyncs, game, ended, seats, stalls } = JSON.parse(
      printed.trim().split('\n').at(-1),
    );
    assert.equal([status, frames, desyncs, game, ended, seats], [0, 30, 0, 'chroma-snake', false, [1]]);
    assert.match(`${hash} ${stalls}`, /^[0-9a-f]{8} \d+$/);
  });
});

test.run();
