// What more than one game writes over its board.
import { COUNTDOWN_SECONDS } from '../../sim/toolkit/countdown.ts';
import { OUT_NOTICE_ROW } from '../board/feed.ts';
import type { Scene } from '../board/game-renderer.ts';
import { GOLD, NIGHT, WHITE } from '../board/palette.ts';
import type { Stage } from '../board/stage.ts';
import { secondsOf } from './wording.ts';

/** One line for each own seat for which `hintFor` has one. */
export function paintOutNotices(
  { overlay }: Stage,
  { ownSeats, simulation }: Scene,
  hintFor: (seat: number) => string | undefined,
): void {
  let row = 0;
  for (const seat of ownSeats) {
    const hint = seat < simulation.seats.length && hintFor(seat);
    if (!hint) continue;
    const text = ownSeats.length > 1 ? `${simulation.seats[seat].name}: ${hint}` : hint;
    const y = overlay.height * OUT_NOTICE_ROW + row++ * overlay.em * 2.2;
    overlay.text(text, [(overlay.width - 1) / 2, y], { size: 1.3, colour: NIGHT, plate: WHITE });
  }
}

/** The last seconds, large but at the top, clear of the middle where the match is decided. */
export function paintLastSeconds({ overlay }: Stage, framesLeft: number): void {
  const seconds = secondsOf(framesLeft);
  if (seconds < 1 || seconds > COUNTDOWN_SECONDS) return;
  overlay.text(`${seconds}`, [(overlay.width - 1) / 2, overlay.em * 3.5], {
    size: 3,
    colour: GOLD,
    plate: NIGHT + 'b0',
  });
}
