// Friends in two homes, each behind a NAT of its own.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { enterCode, hostGame } from '../browser/harness.ts';
import { openChromium, playOn, startTogether } from './support/browsers.ts';
import { withNetwork } from './support/network.ts';
import { serve, startCoturn } from './support/services.ts';

async function twoHomes(network, { direct, relay }) {
  const server = network.publicHost();
  const homes = [await network.home(), await network.home()];
  if (!direct) {
    const onlyTheServer = `type filter hook forward priority filter; oifname eth0 ip daddr != ${server.address} drop`;
    for (const { router } of homes) router.nft(`table ip firewall { chain out { ${onlyTheServer}; }; }`);
  }
  if (relay) await startCoturn(network, server);
  const program = await serve(server, 8080, ...(relay ? ['--turn', `turn:${server.address}:3478`] : []));
  const url = `http://${server.address}:8080/`;
  return {
    program,
    pages: await Promise.all(homes.map(({ computer }) => openChromium(network, computer, url))),
  };
}

async function connectionReport(page) {
  await page.getByRole('button', { name: 'Test my connection' }).click();
  await page
    .getByText(/TURN relay/)
    .first()
    .waitFor();
  const report = await page.locator('arcade-connection-test').ariaSnapshot();
  await page.keyboard.press('Escape');
  return report;
}

test('they play with nothing but serve, and go on without it', () =>
  withNetwork(async (network) => {
    const { program, pages } = await twoHomes(network, { direct: true, relay: false });
    assert.match(await connectionReport(pages[0]), /STUN works.*has no TURN relay/s);
    await startTogether(pages);
    await program.stop();
    await playOn(pages);
  }));

test('with direct traffic blocked, they play through coturn', () =>
  withNetwork(async (network) => {
    const { pages } = await twoHomes(network, { direct: false, relay: true });
    assert.match(await connectionReport(pages[0]), 'The TURN relay works');
    await startTogether(pages);
    await playOn(pages);
  }));

test('with neither, both are told the cause and the cure', () =>
  withNetwork(async (network) => {
    const { pages } = await twoHomes(network, { direct: false, relay: false });
    await enterCode(pages[1], await hostGame(pages[0], 'Chroma Snake'));
    await Promise.all(
      pages.map((page) =>
        page
          .getByText(/firewall or NAT.*add a TURN relay/)
          .first()
          .waitFor(),
      ),
    );
  }));

test.run();
