// A guest on a slow line, in network namespaces, so that WebRTC's packets are slowed too. Needs root.
import { hostGame, waitForPhase } from '../../test/browser/harness.ts';
import { launchChromiumOn } from '../../test/system/support/browsers.ts';
import { withNetwork } from '../../test/system/support/network.ts';
import { serve, startTlsProxy } from '../../test/system/support/services.ts';
import { percentile, type Figure } from '../figure.ts';

const ROUND_TRIP_MS = 150;
const BITS_PER_SECOND = 1_600_000;
const VISITS = 5;

/** A page's clock starts with its navigation. */
const NOTE_LOBBY = `new MutationObserver(([{ target }]) => {
  if (target.getAttribute('phase') === 'lobby') window.lobbyMs ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ['phase'] });`;

export function measure(): Promise<Figure[]> {
  return withNetwork(async (network) => {
    const [server, near, far] = [network.publicHost(), network.publicHost(), network.publicHost()];
    await network.delay(far, ROUND_TRIP_MS / 2, BITS_PER_SECOND);
    await Promise.all([8081, 8082].map((port) => serve(server, port, '--trust-proxy')));
    const { trustFlag } = await startTlsProxy(network, server);
    const [openHost, openGuest] = await Promise.all(
      [near, far].map((host) => launchChromiumOn(network, host, trustFlag)),
    );

    async function linkToLobbyMs(url: string): Promise<number> {
      const host = await openHost(url, { pace: 1 });
      const code = await hostGame(host, 'Chroma Snake');
      const visitsMs = [];
      while (visitsMs.length < VISITS) {
        const prepare = (page) => page.addInitScript(NOTE_LOBBY);
        const page = await openGuest(`${url}#${code}`, { viewport: { width: 390, height: 780 }, prepare });
        await waitForPhase(page, 'lobby');
        visitsMs.push(await page.evaluate<number>('lobbyMs'));
        await page.context().close();
      }
      return percentile(visitsMs, 50);
    }

    return [
      {
        key: 'linkToLobbyMs',
        value: await linkToLobbyMs(`https://${server.address}/`),
        target: { atMost: 2500 },
        beside: { name: 'plainHttp', value: await linkToLobbyMs(`http://${server.address}:8081/`) },
        method: `From opening an invite link with an empty cache to the lobby, over TLS through nginx, on a line of ${BITS_PER_SECOND / 1e6} Mbit/s and ${ROUND_TRIP_MS} ms round trip; median of ${VISITS}.`,
      },
    ];
  });
}
