import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openChromium, playOn, startTogether } from '../support/browsers.ts';
import { LOSS_PERCENT, lossyPair, measureLink, ONE_WAY_MS } from '../support/lossy.ts';
import { withNetwork } from '../support/network.ts';
import { serve } from '../support/services.ts';

test('two browsers keep equal hashes over a slow link that loses packets', () =>
  withNetwork(async (network) => {
    const hosts = await lossyPair(network);
    const link = await measureLink(...hosts);
    assert.ok(
      link.roundTripMs >= 2 * ONE_WAY_MS - 1 && link.lossPercent > LOSS_PERCENT / 2,
      JSON.stringify(link),
    );

    await serve(hosts[0], 8080);
    const url = `http://${hosts[0].address}:8080/`;
    const pages = await Promise.all(hosts.map((host) => openChromium(network, host, url)));
    await startTogether(pages);
    await playOn(pages, 240);
  }));

test.run();
