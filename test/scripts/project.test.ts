import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isStale, ROOT } from '../../scripts/project.mjs';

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
