import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { joinByCode, startMatch, waitForFrame } from '../browser/harness.ts';
import { agreedEnd, hostWith, inSession, send, waitInSession } from '../browser/network-play.ts';
import { openChromium, playOn, steerUntil } from './support/browsers.ts';
import { withNetwork } from './support/network.ts';
import { serve } from './support/services.ts';

const SEATS = 'session.match.recording.simulation.seats';

/** From now on, notes for each confirmed frame the different pictures that were painted ahead of it. */
function notePictures(board: HTMLCanvasElement) {
  const { match } = document.querySelector('lockstep-arcade').session;
  window.ahead = {};
  window.look = () => {
    const confirmed = match.recording.log.length;
    if (match.shown().frame > confirmed + 2) (window.ahead[confirmed] ??= new Set()).add(board.toDataURL());
    requestAnimationFrame(window.look);
  };
  window.look();
}

/** The most pictures that a page has painted while one frame was late, since it was last asked. */
function takeMostPictures() {
  const counts = Object.values(window.ahead).map(({ size }) => size);
  window.ahead = {};
  return Math.max(0, ...counts);
}

test('while one of three browsers is cut off, the others’ boards move on, and all end on one hash', () =>
  withNetwork(async (network) => {
    const [server, ...hosts] = [0, 1, 2, 3].map(() => network.publicHost());
    await serve(server, 8080);
    const pages = await Promise.all(
      hosts.map((host) => openChromium(network, host, `http://${server.address}:8080/`)),
    );
    const good = pages.slice(0, 2);
    const code = await hostWith(pages[0], 'Chroma Snake', {});
    for (const page of pages.slice(1)) await joinByCode(page, code);
    await startMatch(pages);
    await waitForFrame(pages[0], 30);
    await playOn(pages, 60);
    for (const page of good) await page.getByRole('img', { name: /board$/ }).evaluate(notePictures);
    const cut = (match = '') =>
      hosts[2].nft(`flush ruleset; table inet cut {
      chain arriving { type filter hook input priority filter; iifname eth0 ${match} drop; }
      ${match ? '' : 'chain leaving { type filter hook postrouting priority filter; oifname eth0 drop; }'}
    }`);
    const expectMovingBoards = async () => {
      for (const page of good) assert.ok((await page.evaluate(takeMostPictures)) >= 2, 'a board stood still');
    };

    cut();
    await sleep(400);
    hosts[2].nft('flush ruleset');
    await playOn(pages, 30);
    await expectMovingBoards();

    cut();
    await steerUntil(good, () => inSession(good[1], `!!${SEATS}[2].bot`));
    await pages[2].getByText('Reconnecting').waitFor();
    await playOn(good, 30);
    await expectMovingBoards();

    // The link to the host stays cut for good.
    cut(`ip saddr ${hosts[0].address}`);
    await waitInSession(pages[2], `session.match.status().seats.length > 0 && !${SEATS}[2].bot`);
    await playOn(pages, 60);
    await send(pages[0], { kind: 'end-match' });
    await agreedEnd(pages);
  }));

test.run();
