// The verdicts of "Test my connection", against a real server and a WebRTC that gathers what it is told to.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WebSocket } from 'ws';
import { handleRequests } from '../../../signaling/http.ts';
import { testConnection } from '../../../src/lockstep/session/test-connection.ts';
import { withServer } from '../../support/signaling.ts';

/** `found` lists "PROTOCOL ADDRESS TYPE", or "error" for a server that fails. */
function platformThatFinds(found) {
  class RTCPeerConnection {
    createDataChannel() {}
    close() {}
    async createOffer() {}
    async setLocalDescription() {
      for (const [protocol, address, type] of found.map((line) => line.split(' '))) {
        const candidate = `candidate:1 1 ${protocol} 1 ${address} 9 typ ${type}`;
        if (protocol === 'error') this.onicecandidateerror();
        else this.onicecandidate({ candidate: { candidate } });
      }
      this.onicecandidate({ candidate: null });
    }
  }
  const startTicker = (tick) => clearInterval.bind(null, setInterval(tick, 4));
  return { WebSocket, wrtc: found ? { RTCPeerConnection } : {}, now: () => performance.now(), startTicker };
}

const HIDDEN = 'udp 1f4712db.local host';
const turn = { urls: ['turn:127.0.0.1:9?transport=tcp'], secret: 'test' };

for (const [name, found, serverOptions, ok, cause] of [
  ['direct', [HIDDEN, 'udp 203.0.113.7 srflx'], {}, true, /STUN works/],
  ['direct', ['udp 10.0.0.2 srflx', 'udp 2001:db8::7 srflx'], {}, true, /STUN works/],
  ['direct', ['UDP 203.0.113.7 host'], {}, true, /STUN works/],
  ...['127.0.0.1', '192.168.1.9', '172.17.0.1', '100.64.0.1', '169.254.7.7', '::1', 'fd00::1'].map(
    (address) => ['direct', [HIDDEN, `udp ${address} srflx`], {}, false, /only your private address/],
  ),
  ['direct', ['udp 192.168.1.9 host'], {}, false, /only your private address/],
  ['direct', ['udp 203.0.113.7 host', 'error'], {}, false, /at 127.0.0.1:\d+ does not answer.*blocks UDP/],
  ['direct', [HIDDEN], { stun: [] }, false, /names no STUN server/],
  ['direct', [], {}, false, /privacy setting/],
  ['direct', ['tcp 192.168.1.9 host'], {}, false, /privacy setting/],
  ['direct', undefined, {}, false, /turn WebRTC on/],
  ['relay', [], {}, true, /through the server/],
  ['relay', [], { relay: false }, false, /relay is off/],
  ['relay', ['udp 203.0.113.1 relay'], { turn, relay: false }, true, /TURN relay works/],
  ['relay', ['error'], { turn, relay: false }, false, /^The TURN relay at 127.0.0.1:9 does not answer/],
  ['relay', ['error'], { turn }, true, /through the server.*does not answer/],
]) {
  test(`${name} links, with candidates [${found}] and options [${Object.keys(serverOptions)}]`, () =>
    withServer(serverOptions, async ({ url }) => {
      const checks = await testConnection({ serverUrl: url, platform: platformThatFinds(found) });
      const check = checks.find((one) => one.name === name);
      assert.match(check.text, cause);
      assert.equal([checks[0].ok, check.ok], [true, ok]);
    }));
}

test('tells a proxy that drops WebSockets from a server that is gone', async () => {
  const withoutUpgrade = createServer(handleRequests(undefined, () => ({}))).listen(0, '127.0.0.1');
  await once(withoutUpgrade, 'listening');
  const options = {
    serverUrl: `http://127.0.0.1:${withoutUpgrade.address().port}/`,
    platform: platformThatFinds([]),
  };
  const [blocked] = await testConnection(options);
  withoutUpgrade.close().closeAllConnections();
  const [gone, ...more] = await testConnection(options);
  assert.match(blocked.text, 'blocks WebSockets');
  assert.match(gone.text, 'cannot be reached');
  assert.equal([blocked.ok, gone.ok, more], [false, false, []]);
});

test.run();
