import builder from 'xmlbuilder';
import type { TimedResult } from './check-files.ts';
import { detailsOf } from './check-report.ts';
import { printable } from './terminal.ts';

/** A desync is a failure, and a file that could not be checked is an error. */
export function makeJunit(results: TimedResult[]): string {
  const errors = results.filter(({ result }) => result.kind === 'refused').length;
  const totals = {
    name: 'replays',
    tests: results.length,
    failures: results.filter(({ result }) => !result.ok).length - errors,
    errors,
    time: results.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3),
  };
  const suite = builder.create('testsuites', { encoding: 'UTF-8' }).att(totals).ele('testsuite', totals);
  for (const { result, seconds } of results) {
    // XML cannot hold most control characters, even escaped.
    const [name, classname, message] = [result.file, result.game ?? 'replays', result.message ?? ''].map(
      printable,
    );
    const test = suite.ele('testcase', { name, classname, time: seconds.toFixed(3) });
    if (!result.ok)
      test.ele(
        result.kind === 'refused' ? 'error' : 'failure',
        { type: result.kind, message },
        [message, ...detailsOf(result).map(printable)].join('\n'),
      );
  }
  return `${suite.end({ pretty: true })}\n`;
}
