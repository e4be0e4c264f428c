// Friends in two homes, each behind a NAT of its own.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { enterCode, hostGame } from '../../browser/harness.ts';
import { openChromium, playOn, startTogether } from '../support/browsers.ts';
import { withNetwork } from '../support/network.ts';
import { serve, startCoturn } from '../support/services.ts';

async function twoHomes(network, { direct, relay }, ...flags) {
  const server = network.publicHost();
  const homes = [await network.home(), await network.home()];
  if (!direct) {
    const onlyTheServer = `type filter hook forward priority filter; oifname eth0 ip daddr != ${server.address} drop`;
    for (const { router } of homes) router.nft(`table ip firewall { chain out { ${onlyTheServer}; }; }`);
  }
  if (relay) await startCoturn(network, server);
  const program = await serve(
    server,
    8080,
    ...flags,
    ...(relay ? ['--turn', `turn:${server.address}:3478`] : []),
  );
  const url = `http://${server.address}:8080/`;
  return {
    program,
    pages: await Promise.all(homes.map(({ computer }) => openChromium(network, computer, url))),
  };
}

async function connectionReport(page) {
  await page.getByRole('button', { name: 'Test my connection' }).click();
  await page.getByText('Relayed links').first().waitFor();
  const report = await page.locator('arcade-connection-test').ariaSnapshot();
  await page.keyboard.press('Escape');
  return report;
}

test('they play with nothing but serve, and go on without it', () =>
  withNetwork(async (network) => {
    const { program, pages } = await twoHomes(network, { direct: true, relay: false });
    assert.match(await connectionReport(pages[0]), /STUN works.*through the server/s);
    await startTogether(pages);
    await program.stop();
    await playOn(pages);
  }));

test('with direct traffic blocked, they play through coturn', () =>
  withNetwork(async (network) => {
    const { pages } = await twoHomes(network, { direct: false, relay: true }, '--no-relay');
    assert.match(await connectionReport(pages[0]), 'The TURN relay works');
    await startTogether(pages);
    await playOn(pages);
  }));

test('with no relay, a browser that hides UDP is told so, and its host that someone could not get in', () =>
  withNetwork(async (network) => {
    const [server, home, other] = [network.publicHost(), await network.home(), await network.home()];
    await serve(server, 8080, '--no-relay');
    await serve(home.computer, 8080);
    const url = `http://${server.address}:8080/`;
    const [host, guest] = await Promise.all([
      openChromium(network, home.computer, `http://${home.computer.address}:8080/`),
      openChromium(network, other.computer, url, '--webrtc-ip-handling-policy=disable_non_proxied_udp'),
    ]);
    assert.match(await connectionReport(host), /Direct links: no.*only your private address/s);

    await host.goto(url);
    await enterCode(guest, await hostGame(host, 'Chroma Snake'));
    await guest.getByText(/firewall or NAT.*add a TURN relay/).waitFor();
    await guest.getByText('by a privacy setting').waitFor();
    assert.not.match(await guest.locator('main').ariaSnapshot(), 'UDP port');
    await host.getByText(/Someone could not get in.*turn its relay on/).waitFor();
  }));

test.run();
