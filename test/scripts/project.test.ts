import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { installedPackages, isStale, ROOT } from '../../scripts/project.mjs';

let folder: string;
test.before.each(() => void (folder = mkdtempSync(join(tmpdir(), 'scripts-'))));
test.after.each(() => rmSync(folder, { recursive: true }));

test('a build is stale when it is missing, or a source has been changed or deleted since', () => {
  const date = (path, seconds) => utimesSync(join(folder, path), seconds, seconds);
  const stale = () => isStale(['built'], ['src'], folder);
  mkdirSync(join(folder, 'src/deep'), { recursive: true });
  writeFileSync(join(folder, 'src/deep/a.ts'), '');
  for (const path of ['src', 'src/deep', 'src/deep/a.ts']) date(path, 100);
  assert.ok(stale());

  writeFileSync(join(folder, 'built'), '');
  date('built', 200);
  assert.not(stale());
  date('src/deep/a.ts', 300);
  assert.ok(stale());
  rmSync(join(folder, 'src/deep/a.ts'));
  assert.ok(stale());
});

test('a build whose files all have the time 0, as some hosts set it, is neither missing nor stale', () => {
  const stale = () => isStale(['built'], ['source'], folder);
  const write = (name) => (writeFileSync(join(folder, name), ''), utimesSync(join(folder, name), 0, 0));
  write('source');
  assert.ok(stale());
  write('built');
  assert.not(stale());
});

test('an install is judged by its versions, whatever the times of its files', () => {
  const install = (name, version) => {
    mkdirSync(join(folder, 'node_modules', name), { recursive: true });
    writeFileSync(join(folder, 'node_modules', name, 'package.json'), JSON.stringify({ version }));
    const packages = {
      '': { version: '0.1.0' },
      'node_modules/ws': { version: '8' },
      'node_modules/rollup': { version: '4', dev: true },
      'node_modules/fsevents': { version: '2', optional: true },
    };
    writeFileSync(join(folder, 'package-lock.json'), JSON.stringify({ packages }));
    return installedPackages(folder);
  };
  assert.equal(
    [install('ws', '7'), install('ws', '8'), install('rollup', '3'), install('rollup', '4')],
    ['too-few', 'production', 'too-few', 'all'],
  );
});

test('a filter that matches no test is refused', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/test.mjs', 'no-such-test'], { cwd: ROOT });
  assert.is(status, 1);
  assert.match(`${stderr}`, /^No unit or browser test has "no-such-test" in its path; [^\n]+\n$/);
});

/** The last line and the status of CI, with an `npm` that does as `unit` and `system` say. */
function runCi(unit: string, system: string) {
  const npm = `#!/bin/sh\nif [ "$1" = test ]; then ${unit}; else ${system}; fi\n`;
  writeFileSync(join(folder, 'npm'), npm, { mode: 0o755 });
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
  const { status, stdout } = spawnSync('bash', ['.ci/run'], { cwd: ROOT, env, encoding: 'utf8' });
  return [stdout.trimEnd().split('\n').at(-1), status];
}

test('CI adds up both commands, and fails if either fails or breaks off', () => {
  const fine = 'echo "5 passed, 0 failed"';
  assert.equal(runCi(fine, fine), ['10 passed, 0 failed', 0]);
  assert.equal(runCi('echo "1 passed, 2 failed"; exit 1', fine), ['6 passed, 2 failed', 1]);
  assert.equal(runCi(fine, `${fine}; exit 1`), ['10 passed, 1 failed', 1]);
  assert.equal(runCi(fine, 'true'), ['5 passed, 1 failed', 1]);
});

test.run();
