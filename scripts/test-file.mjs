import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clearTimeout, setTimeout } from 'node:timers';
import { stripVTControlCharacters } from 'node:util';
import { ROOT } from './project.mjs';

/** Between asking a file to stop and ending it: time to close its browsers. */
const GRACE_MS = 5000;

const SUMMARY = /^ {2}Total: +(\d+)\n {2}Passed: +(\d+)\n {2}Skipped: +(\d+)$/gm;

const running = new Set();

/** Signals a test file's process and all that it started. */
function signalGroup(child, signal) {
  try {
    process.kill(-child.pid, signal);
  } catch {
    // No process is left in the group, or the system has no groups.
    child.kill(signal);
  }
}

/** Test files run in process groups of their own, which Ctrl-C does not reach. */
export function interruptTestFiles() {
  for (const child of running) signalGroup(child, 'SIGINT');
}

/**
 * Runs one uvu file in its own process. uvu's exit status alone proves little: it is 0 for a file with no
 * tests, with skipped ones, or whose `before` hook threw. So the counts come from its summary, and
 * anything else amiss is a `fault` that counts as a failure.
 */
export async function runTestFile(nodeArguments, limitMs) {
  // A file rather than a pipe, which a process left behind could hold open for ever.
  const folder = mkdtempSync(join(tmpdir(), 'lockstep-arcade-test-'));
  const log = openSync(join(folder, 'output'), 'a');
  const child = spawn(process.execPath, nodeArguments, {
    cwd: ROOT,
    stdio: ['ignore', log, log],
    detached: true,
  });
  running.add(child);
  let timedOut = false;
  const timers = [
    setTimeout(() => {
      timedOut = true;
      signalGroup(child, 'SIGTERM');
    }, limitMs),
    setTimeout(() => signalGroup(child, 'SIGKILL'), limitMs + GRACE_MS),
  ];
  const [status, signal] = await once(child, 'exit');
  timers.forEach(clearTimeout);
  signalGroup(child, 'SIGKILL');
  running.delete(child);
  closeSync(log);
  const output = stripVTControlCharacters(readFileSync(join(folder, 'output'), 'utf8'));
  rmSync(folder, { recursive: true });

  const summary = [...output.matchAll(SUMMARY)].at(-1);
  const [total, passed, skipped] = summary ? summary.slice(1).map(Number) : [0, 0, 0];
  let fault;
  if (timedOut) fault = `still running after ${limitMs / 1000} s`;
  else if (!summary) fault = 'ended without a summary';
  else if (skipped > 0) fault = `skipped ${skipped}`;
  else if (total === 0) fault = 'has no tests';
  else if (status !== 0 && passed === total) fault = `exited with ${status ?? signal}`;
  return { passed, failed: total - passed + (fault ? 1 : 0), fault, output };
}
