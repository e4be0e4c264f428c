// Real browsers in network namespaces, behind nginx. Needs root.
import { FRAMES_PER_SECOND } from '../../src/lockstep/limits.ts';
import { startMatch } from '../../test/browser/harness.ts';
import { inSession } from '../../test/browser/network-play.ts';
import { playOn } from '../../test/system/support/browsers.ts';
import { withNetwork, type Network } from '../../test/system/support/network.ts';
import {
  gatherIn,
  guestOfFrozenHost,
  homesBehindNginx,
  untilDirect,
} from '../../test/system/support/no-udp.ts';
import type { Figure } from '../figure.ts';

/** For each confirmed frame, when it came less when it would have at an even pace. */
const NOTE_FRAMES = `void (window.offsetsMs = [], session.subscribe(({ kind, frame }) =>
  kind === 'frame' && offsetsMs.push(performance.now() - frame * 1000 / ${FRAMES_PER_SECOND})))`;

/** Against the best of the second before, since peers shift their clocks slowly to keep in step. */
function latestMs(offsetsMs: number[]): number {
  const bestBefore = (i: number) => Math.min(...offsetsMs.slice(Math.max(0, i - FRAMES_PER_SECOND), i + 1));
  return Math.max(...offsetsMs.map((offsetMs, i) => offsetMs - bestBefore(i)));
}

async function turnDirect(network: Network) {
  const { homes, open, dropUdp } = await homesBehindNginx(network, 3);
  dropUdp(true);
  const pages = await Promise.all(homes.map((home) => open(home)));
  const joinMs = Math.max(...(await gatherIn(pages)));
  await startMatch(pages);
  await playOn(pages, 30);
  for (const page of pages) await inSession(page, NOTE_FRAMES);
  const latestDuring = async (stretch: () => Promise<unknown>) => {
    for (const page of pages) await page.evaluate('offsetsMs.length = 0');
    await stretch();
    const offsets = await Promise.all(pages.map((page) => page.evaluate<number[]>('offsetsMs')));
    return Math.max(...offsets.map(latestMs));
  };
  const relayedMs = await latestDuring(() => new Promise((resolve) => setTimeout(resolve, 5000)));
  const turningMs = await latestDuring(() => (dropUdp(false), untilDirect(pages)));
  await playOn(pages, 30);
  return { joinMs, relayedMs, turningMs };
}

export async function measure(): Promise<Figure[]> {
  const { joinMs, relayedMs, turningMs } = await withNetwork(turnDirect);
  return [
    {
      key: 'noUdp.joinMs',
      value: joinMs,
      target: { atMost: 5000 },
      method:
        'From typing the code to the lobby, for the slower of two guests; each home drops all UDP, and nginx has the one open port.',
    },
    {
      key: 'noUdp.latestFrameMs',
      value: turningMs,
      target: { atMost: 100 },
      beside: { name: 'whileRelayed', value: relayedMs },
      method:
        'The latest confirmed frame in any of the three pages, from the return of UDP until two seconds after the last relayed input.',
    },
    {
      key: 'frozenHost.guestInMs',
      value: await withNetwork((network) => guestOfFrozenHost(network, 120_000)),
      method:
        'From the return of a host whose browser was stopped for two minutes, with its socket cut, to the lobby of the guest who waited.',
    },
  ];
}
