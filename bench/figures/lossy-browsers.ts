// Makes network namespaces, so it needs root and the programs of the system tests.
import { FRAME_MS, FRAMES_PER_SECOND } from '../../src/lockstep/limits.ts';
import { agreedHashes, shownFrame } from '../../test/browser/harness.ts';
import { openChromium, startTogether, steerUntil } from '../../test/system/support/browsers.ts';
import { lossyPair, measureLink } from '../../test/system/support/lossy.ts';
import { withNetwork } from '../../test/system/support/network.ts';
import { serve } from '../../test/system/support/services.ts';
import type { Figure } from '../figure.ts';

/** The page shows its frame once a second. */
const FIRST_FRAME = FRAMES_PER_SECOND;
const SECONDS = 120;
const LAST_FRAME = FIRST_FRAME + SECONDS * FRAMES_PER_SECOND;

const NOTE_TIMES = `
  window.shownAtMs = {};
  new MutationObserver(([{ target }]) => (shownAtMs[target.getAttribute('frame')] ??= performance.now()))
    .observe(document.querySelector('lockstep-arcade'), { attributeFilter: ['frame'] });`;

export async function measure(): Promise<Figure[]> {
  if (process.getuid?.() !== 0) {
    console.error('lossy-browsers is left out: it makes network namespaces, so run it as root on Linux.');
    return [];
  }
  return withNetwork(async (network) => {
    const hosts = await lossyPair(network);
    const link = await measureLink(...hosts);
    await serve(hosts[0], 8080);
    const url = `http://${hosts[0].address}:8080/`;
    const pages = await Promise.all(hosts.map((host) => openChromium(network, host, url)));
    for (const page of pages) await page.evaluate(NOTE_TIMES);
    await startTogether(pages);
    await steerUntil(
      pages,
      async () => (await shownFrame(pages[0])) >= LAST_FRAME,
      2 * LAST_FRAME * FRAME_MS,
    );
    await agreedHashes(pages, LAST_FRAME);

    const times = await Promise.all(pages.map((page) => page.evaluate<Record<number, number>>('shownAtMs')));
    const slowestMs = (from: number, to: number) => Math.max(...times.map((atMs) => atMs[to] - atMs[from]));
    const secondsMs = Array.from({ length: SECONDS }, (_, second) => {
      const from = FIRST_FRAME + second * FRAMES_PER_SECOND;
      return slowestMs(from, from + FRAMES_PER_SECOND);
    });
    return [
      {
        key: 'lossyBrowsers.speedPercent',
        value: (100 * SECONDS * 1000) / slowestMs(FIRST_FRAME, LAST_FRAME),
        target: { atLeast: 99 },
        method: `Two Chromiums play ${SECONDS} s of Chroma Snake with real keys to equal hashes; game time over wall time, on the slower.`,
      },
      {
        key: 'lossyBrowsers.longestSecondMs',
        value: Math.max(...secondsMs),
        method: 'The longest that either took over one second of the game, which catching up cannot hide.',
      },
      {
        key: 'lossyBrowsers.roundTripMs',
        value: link.roundTripMs,
        method: 'The median of 1,000 UDP probes over their link.',
      },
      {
        key: 'lossyBrowsers.lossPercent',
        value: link.lossPercent,
        method: 'The share of those probes that was lost in each direction.',
      },
    ];
  });
}
