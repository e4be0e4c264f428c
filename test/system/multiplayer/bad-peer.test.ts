import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { joinByCode, startMatch, until, waitForFrame } from '../../browser/harness.ts';
import { agreedEnd, hostWith, inSession, send, waitInSession } from '../../browser/network-play.ts';
import { openChromium, playOn, steerUntil } from '../support/browsers.ts';
import { withNetwork } from '../support/network.ts';
import { serve } from '../support/services.ts';

const SEATS = 'session.match.recording.simulation.seats';

/** From now on, notes for each confirmed frame the pictures of the frames that were shown ahead of it. */
function notePictures(board: HTMLCanvasElement) {
  const { match } = document.querySelector('lockstep-arcade').session;
  window.ahead = {};
  window.look = () => {
    const [confirmed, { frame }] = [match.recording.log.length, match.shown()];
    if (frame > confirmed + 2) (window.ahead[confirmed] ??= {})[frame] ??= board.toDataURL();
    requestAnimationFrame(window.look);
  };
  window.look();
}

/** For each wait since it was last asked in which the page painted three frames, how many pictures they gave. */
function takePictureCounts() {
  const waits = Object.values(window.ahead).map(Object.values);
  window.ahead = {};
  return waits.filter(({ length }) => length >= 3).map((pictures) => new Set(pictures).size);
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
    const sawBoardsMove = async () => {
      const counts = await Promise.all(good.map((page) => page.evaluate(takePictureCounts)));
      assert.not(counts.flat().includes(1), 'a board stood still');
      return counts.every(({ length }) => length > 0);
    };

    // A busy machine may not paint in so short a time.
    await until('both have painted during a cut of 400 ms', async () => {
      cut();
      await sleep(400);
      hosts[2].nft('flush ruleset');
      await playOn(pages, 30);
      return sawBoardsMove();
    });

    cut();
    await steerUntil(good, () => inSession(good[1], `!!${SEATS}[2].bot`));
    await pages[2].getByText('Reconnecting').waitFor();
    await playOn(good, 30);
    await sawBoardsMove();

    // The link to the host stays cut for good.
    cut(`ip saddr ${hosts[0].address}`);
    await waitInSession(pages[2], `session.match.status().seats.length > 0 && !${SEATS}[2].bot`);
    await playOn(pages, 60);
    await send(pages[0], { kind: 'end-match' });
    await agreedEnd(pages);
  }));

test.run();
