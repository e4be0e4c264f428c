import { printable } from './terminal.ts';

/** A terminal's line is redrawn often; a log gets a new line seldom. A short run shows neither. */
const TERMINAL_INTERVAL_MS = 250;
const LOG_INTERVAL_MS = 5000;

const CLEAR_LINE = '\r\x1b[K';

interface Output {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

export class Progress {
  private shownMs: number;
  private drawn = false;

  constructor(
    private readonly output: Output = process.stderr,
    private readonly nowMs = (): number => performance.now(),
  ) {
    this.shownMs = nowMs();
  }

  show(text: string): void {
    const { isTTY = false, columns } = this.output;
    if (this.nowMs() - this.shownMs < (isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS)) return;
    this.shownMs = this.nowMs();
    this.drawn = isTTY;
    // A line that wraps cannot be drawn over.
    this.output.write(
      isTTY ? CLEAR_LINE + printable(text).slice(0, (columns || 80) - 1) : `${printable(text)}\n`,
    );
  }

  /** Makes way for other output. */
  clear(): void {
    if (this.drawn) this.output.write(CLEAR_LINE);
    this.drawn = false;
  }
}
