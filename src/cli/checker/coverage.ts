import { Session } from 'node:inspector/promises';

/** How often the code at an offset of a script ran. */
export type RunCounts = (offset: number) => number;

/** V8's own counts of the blocks that run, for scripts that are compiled after it starts. */
export class Coverage {
  private readonly session = new Session();

  static async start(): Promise<Coverage> {
    const coverage = new Coverage();
    coverage.session.connect();
    await coverage.session.post('Profiler.enable');
    await coverage.session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
    return coverage;
  }

  /** The counts since the last call. */
  async take(script: string): Promise<RunCounts> {
    const { result } = await this.session.post('Profiler.takePreciseCoverage');
    const ranges = result
      .filter(({ url }) => url === script)
      .flatMap(({ functions }) => functions.flatMap((each) => each.ranges));
    // Ranges nest, and an inner one comes after those around it.
    return (offset) =>
      ranges.findLast(({ startOffset, endOffset }) => startOffset <= offset && offset < endOffset)?.count ??
      0;
  }

  stop(): void {
    this.session.disconnect();
  }
}
