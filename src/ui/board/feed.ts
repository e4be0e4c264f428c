// A few lines on who did what to whom, over the board.
import { NIGHT, WHITE } from './palette.ts';
import type { Overlay } from './overlay.ts';

export interface FeedLine {
  text: string;
  /** Set if the line tells a player at this device why its seat is out. */
  ownSeat?: number;
}

const LINE_MS = 4000;
const MOST_LINES = 3;
/** On a board narrower than this, the lines start below the notices at its top, which they would run into. */
const WIDE_BOARD_EMS = 60;
const PLATE = NIGHT + 'b0';

/** The share of the overlay's height at which a player who is out is told what to do. */
export const OUT_NOTICE_ROW = 0.6;

export class Feed {
  private lines: (FeedLine & { startMs: number })[] = [];

  add(line: FeedLine, startMs: number): void {
    const isReplaced = ({ ownSeat }: FeedLine): boolean => ownSeat !== undefined && ownSeat === line.ownSeat;
    this.lines = [...this.lines.filter((older) => !isReplaced(older)), { ...line, startMs }];
  }

  clear(): void {
    this.lines = [];
  }

  /** Why a player is out stays in the middle for as long as it is. The rest is small, and soon gone. */
  paint(overlay: Overlay, isOut: (seat: number) => boolean, nowMs: number): void {
    const isHeld = ({ ownSeat }: FeedLine): boolean => ownSeat !== undefined && isOut(ownSeat);
    this.lines = this.lines.filter((line) => isHeld(line) || nowMs < line.startMs + LINE_MS);
    const { width, height, em } = overlay;
    const topEms = width < WIDE_BOARD_EMS * em ? 6.6 : 2.2;
    this.lines
      .filter((line) => !isHeld(line))
      .slice(-MOST_LINES)
      .forEach(({ text }, row) =>
        overlay.text(text, [width, (topEms + 1.5 * row) * em], { size: 0.9, plate: PLATE }),
      );
    this.lines.filter(isHeld).forEach(({ text }, row) => {
      const place = [(width - 1) / 2, height * OUT_NOTICE_ROW - (row + 1) * 2.2 * em] as const;
      overlay.text(text, place, { size: 1.2, colour: WHITE, plate: PLATE });
    });
  }
}
