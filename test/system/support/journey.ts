import { withArcade } from '../../browser/harness.ts';
import { SMALL } from '../../browser/network-play.ts';

/** A test of pages that do not play together, so that their clocks can run fast. `body` gets their opener. */
export const journey = (body) => () =>
  withArcade(({ open }) => body((options) => open({ ...SMALL, pace: 4, ...options })));
