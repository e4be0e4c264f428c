import type { Host } from './host.ts';
import type { Network } from './network.ts';

export const ONE_WAY_MS = 50;
export const LOSS_PERCENT = 5;

/** Two hosts with `ONE_WAY_MS` of delay and `LOSS_PERCENT` of loss in each direction between them. */
export async function lossyPair(network: Network): Promise<[Host, Host]> {
  const [near, far] = [network.publicHost(), network.publicHost()];
  await network.delay(far, ONE_WAY_MS);
  for (const host of [near, far]) {
    host.nft(`table inet lossy { chain arriving {
      type filter hook input priority filter; iifname eth0 numgen random mod 100 < ${LOSS_PERCENT} drop;
    }; }`);
  }
  return [near, far];
}

const ECHO_PORT = 7;
const PROBES = 1000;

const ECHO = `const socket = require('dgram').createSocket('udp4').bind(${ECHO_PORT});
socket.on('message', (packet, from) => socket.send(packet, from.port, from.address));`;

const PROBE = `const socket = require('dgram').createSocket('udp4');
const tripsMs = [];
socket.on('message', (packet) => tripsMs.push(performance.now() - packet));
(async () => {
  const { setTimeout: sleep } = require('timers/promises');
  for (let sent = 0; sent < ${PROBES}; sent++) {
    socket.send(String(performance.now()), ${ECHO_PORT}, process.argv[1]);
    await sleep(2);
  }
  await sleep(1000);
  console.log(JSON.stringify(tripsMs.sort((a, b) => a - b)));
  socket.close();
})();`;

/** What a link really does to UDP packets: the median round trip, and the loss each way. */
export async function measureLink(from: Host, to: Host) {
  const echo = await to.listen(ECHO_PORT, [process.execPath, '--eval', ECHO]);
  const tripsMs: number[] = JSON.parse(await from.run(process.execPath, '--eval', PROBE, to.address));
  await echo.stop();
  return {
    roundTripMs: tripsMs[tripsMs.length >> 1],
    lossPercent: 100 * (1 - Math.sqrt(tripsMs.length / PROBES)),
  };
}
