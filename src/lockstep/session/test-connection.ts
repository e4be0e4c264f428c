import {
  CODE_LENGTH,
  LOAD_BYTES,
  makeCode,
  SECRET_BYTES,
  type IceServer,
} from '../../../signaling/protocol.ts';
import type { Platform, ServerOptions } from './options.ts';
import { describeProblem, serversOfKind } from './problems.ts';
import { randomBytes, randomHex, randomUint32 } from './random.ts';
import { SignalingClient, type ServerFailure } from '../transport/signaling-client.ts';

/** A server that works answers within a round trip or two; browsers go on retrying for much longer. */
const GATHER_TIMEOUT_MS = 5000;

export interface ConnectionCheck {
  name: 'server' | 'stun' | 'turn';
  ok: boolean;
  /** What works, or the cause and whom to ask for what. */
  text: string;
}

const TEXTS = {
  stun: {
    answered: 'STUN works, so players on most other networks can link to you directly.',
    absent:
      'The server names no STUN server, so only players on your own network can link to you: ask whoever runs it for one.',
    silent: (where: string) =>
      `STUN at ${where} does not answer, so players on other networks may not reach you: try another network, or ask whoever runs the server to open that UDP port.`,
  },
  turn: {
    answered: 'The TURN relay works, so you can play even where no direct link is possible.',
    absent:
      'The server has no TURN relay. Most players need none; if a friend cannot link to you, ask whoever runs it to add one.',
    silent: (where: string) =>
      `The TURN relay at ${where} does not answer or refuses you: ask whoever runs the server to check its ports and its shared secret.`,
  },
};

/** The server names its STUN and TURN servers only to members, so this opens a room for a moment. */
function fetchIceServers(options: ServerOptions): Promise<IceServer[] | ServerFailure> {
  const { platform } = options;
  const code = makeCode(randomBytes(CODE_LENGTH));
  const identity = { code, secret: randomHex(SECRET_BYTES), load: randomHex(LOAD_BYTES) };
  return new Promise((resolve) => {
    const finish = (result: IceServer[] | ServerFailure): void => {
      stopTicker();
      client.close();
      resolve(result);
    };
    const client = new SignalingClient({ ...options, random: randomUint32 }, identity, {
      holdsRoom: () => true,
      failed: finish,
      message: () => finish(client.iceServers),
    });
    const stopTicker = platform.startTicker(() => client.tick(platform.now()));
  });
}

/** Whether gathering yields a candidate that only these servers can give. Rejects without WebRTC. */
async function answers(platform: Platform, kind: 'stun' | 'turn', iceServers: IceServer[]): Promise<boolean> {
  const connection = new (platform.wrtc ?? globalThis).RTCPeerConnection({ iceServers });
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await new Promise((resolve, reject) => {
      let seesOwnAddress = false;
      let failed = false;
      timer = setTimeout(() => resolve(false), GATHER_TIMEOUT_MS);
      connection.onicecandidateerror = () => (failed = true);
      connection.onicecandidate = ({ candidate: found }) => {
        // With no NAT on the way, STUN reports an address that the browser knows, and so leaves out.
        if (!found) return resolve(kind === 'stun' && seesOwnAddress && !failed);
        if (found.candidate.includes(kind === 'stun' ? ' typ srflx' : ' typ relay')) resolve(true);
        seesOwnAddress ||= /(?<!\.local) \d+ typ host/.test(found.candidate);
      };
      connection.createDataChannel('test');
      connection
        .createOffer()
        .then((offer) => connection.setLocalDescription(offer))
        .catch(reject);
    });
  } finally {
    clearTimeout(timer);
    connection.close();
  }
}

async function check(platform: Platform, name: 'stun' | 'turn', all: IceServer[]): Promise<ConnectionCheck> {
  const servers = serversOfKind(all, name);
  if (servers.length === 0) return { name, ok: false, text: TEXTS[name].absent };
  try {
    const ok = await answers(platform, name, servers);
    const where = servers[0].urls[0].replace(/^\w+:|\?.*/g, '');
    return { name, ok, text: ok ? TEXTS[name].answered : TEXTS[name].silent(where) };
  } catch {
    return { name, ok: false, text: describeProblem('no-webrtc', all) };
  }
}

/** Tries the server and then its STUN and TURN servers; without the first, there is only that check. */
export async function testConnection(options: ServerOptions): Promise<ConnectionCheck[]> {
  const iceServers = await fetchIceServers(options);
  if (typeof iceServers === 'string')
    return [{ name: 'server', ok: false, text: describeProblem(iceServers, []) }];
  return Promise.all([
    { name: 'server' as const, ok: true, text: 'The server answers, so you can host and join by code.' },
    check(options.platform, 'stun', iceServers),
    check(options.platform, 'turn', iceServers),
  ]);
}
