import { FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import { COLOUR_NAMES, COLOURS, hunterOf, NO_COLOUR, preyOf } from '../../sim/toolkit/colours.ts';
import { COUNTDOWN_SECONDS } from '../../sim/toolkit/countdown.ts';
import type { LegendEntry, Namer, Status } from '../board/game-renderer.ts';
import { COLOUR_MARKS } from '../board/palette.ts';

export function secondsOf(frames: number): number {
  return Math.ceil(frames / FRAMES_PER_SECOND);
}

/** Whether the reader of a feed line plays this seat, and no other. */
export function isReader(seat: number, nameOf: Namer): boolean {
  return nameOf(seat, 'you') !== nameOf(seat, 'You');
}

/** `text` followed by the time that is left, if there is a limit. */
export function timedStatus(text: string, framesLeft: number | undefined): Status {
  if (framesLeft === undefined) return { text };
  const seconds = secondsOf(framesLeft);
  return {
    text: `${text} · ${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`,
    warning: seconds > 0 && seconds <= COUNTDOWN_SECONDS ? 'Time is nearly up' : undefined,
  };
}

/** Who eats whom, as seen by a piece of one colour, or by an onlooker for NO_COLOUR. */
export function foodChain(colour: number): LegendEntry[] {
  if (colour === NO_COLOUR) {
    return COLOURS.map((eater) => ({
      label: `Eats ${COLOUR_NAMES[preyOf(eater)]}`,
      mark: COLOUR_MARKS[eater],
    }));
  }
  return [
    { label: 'You eat', mark: COLOUR_MARKS[preyOf(colour)] },
    { label: 'Eats you', mark: COLOUR_MARKS[hunterOf(colour)] },
  ];
}
