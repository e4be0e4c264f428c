import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LIMITS } from '../../../signaling/protocol.ts';
import { startMatch } from '../../browser/harness.ts';
import { agreedEnd, inSession, QUICK_SNAKE, send } from '../../browser/network-play.ts';
import { playOn } from '../support/browsers.ts';
import { withNetwork } from '../support/network.ts';
import {
  gatherIn,
  guestOfFrozenHost,
  homesBehindNginx,
  relayedInputs,
  untilDirect,
} from '../support/no-udp.ts';

test('with one TLS port and no UDP three homes finish a match; when UDP returns, their links turn direct', () =>
  withNetwork(async (network) => {
    const { homes, open, dropUdp } = await homesBehindNginx(network, 3);
    dropUdp(true);
    const pages = await Promise.all(homes.map((home) => open(home)));
    await gatherIn(pages);
    const settings = await inSession(pages[0], 'session.view.room.settings');
    await send(pages[0], { kind: 'change-settings', settings: QUICK_SNAKE });
    await startMatch(pages);
    await agreedEnd(pages);
    const counts = await relayedInputs(pages);
    assert.ok(Math.min(...counts) > 100, `relayed inputs: ${counts}`);

    await send(pages[0], { kind: 'back-to-lobby' });
    await send(pages[0], { kind: 'change-settings', settings });
    await startMatch(pages);
    await playOn(pages, 30);
    dropUdp(false);
    await untilDirect(pages);
    await playOn(pages, 30);
  }));

test('with UDP open from the start, the server carries no input', () =>
  withNetwork(async (network) => {
    const { homes, open } = await homesBehindNginx(network, 2);
    const pages = await Promise.all(homes.map((home) => open(home)));
    await gatherIn(pages);
    await startMatch(pages);
    await playOn(pages, 60);
    assert.equal(await relayedInputs(pages), [0, 0]);
  }));

// Long enough for the server to find the socket dead. `npm run bench -- no-udp` freezes it for two minutes.
test('a host that was frozen, with its socket cut, gets the guest who came meanwhile', () =>
  withNetwork((network) => guestOfFrozenHost(network, 1.5 * LIMITS.keepAliveMs)));

test.run();
