// "Test my connection": what works from this device, and for what does not, the cause and the cure.
import ipaddr from 'ipaddr.js';
import { CODE_LENGTH, INCARNATION_BYTES, makeCode, SECRET_BYTES } from '../../../signaling/protocol.ts';
import type { IceServer } from '../../../signaling/protocol.ts';
import { SignalingClient, type ServerFailure } from '../transport/signaling-client.ts';
import type { Platform, ServerOptions } from './options.ts';
import { describeProblem, serversOfKind } from './problems.ts';
import { randomBytes, randomHex, randomUint32 } from './random.ts';

/** A server that works answers within a round trip or two; browsers go on retrying for much longer. */
const GATHER_TIMEOUT_MS = 5000;
/** Addresses that no other network can send to, by ipaddr.js's names for them. */
const LOCAL_RANGES = ['private', 'loopback', 'linkLocal', 'uniqueLocal', 'carrierGradeNat', 'unspecified'];

export interface ConnectionCheck {
  name: 'server' | 'direct' | 'relay';
  ok: boolean;
  /** What works, or the cause and whom to ask for what. */
  text: string;
}

type Verdict = Omit<ConnectionCheck, 'name'>;

const works = (text: string): Verdict => ({ ok: true, text });
const fails = (text: string): Verdict => ({ ok: false, text });

interface Offer {
  iceServers: IceServer[];
  relays: boolean;
}

/** The server says what it offers only to members, so this opens a room for a moment. */
function fetchOffer(options: ServerOptions): Promise<Offer | ServerFailure> {
  const { platform } = options;
  const code = makeCode(randomBytes(CODE_LENGTH));
  const identity = { code, secret: randomHex(SECRET_BYTES), incarnation: randomHex(INCARNATION_BYTES) };
  return new Promise((resolve) => {
    const finish = (result: Offer | ServerFailure): void => {
      stopTicker();
      client.close();
      resolve(result);
    };
    const client = new SignalingClient({ ...options, random: randomUint32 }, identity, {
      holdsRoom: () => true,
      failed: finish,
      message: () => finish({ iceServers: client.iceServers, relays: client.relays }),
    });
    const stopTicker = platform.startTicker(() => client.tick(platform.now()));
  });
}

async function whyNoSocket(failure: ServerFailure, serverUrl: string): Promise<string> {
  const answersHttp = (): Promise<boolean> =>
    fetch(new URL('signal/', serverUrl), { signal: AbortSignal.timeout(GATHER_TIMEOUT_MS) }).then(
      ({ status }) => status === 426,
      () => false,
    );
  return failure === 'unreachable' && (await answersHttp())
    ? 'The server answers, but something on the way blocks WebSockets: try another network, or ask whoever runs the server to let its proxy pass them on.'
    : describeProblem(failure, []);
}

interface Candidate {
  type: string;
  address: string;
  isUdp: boolean;
}

interface Gathered {
  candidates: Candidate[];
  /** Gathering came to an end, and no server failed. */
  clean: boolean;
}

/** Stops at the first candidate that is `enough`. Undefined without WebRTC. */
async function gather(
  platform: Platform,
  iceServers: IceServer[],
  enough: (candidate: Candidate) => boolean,
): Promise<Gathered | undefined> {
  const candidates: Candidate[] = [];
  let connection: RTCPeerConnection | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const opened = (connection = new (platform.wrtc ?? globalThis).RTCPeerConnection({ iceServers }));
    const clean = new Promise<boolean>((resolve) => {
      let failed = false;
      timer = setTimeout(() => resolve(false), GATHER_TIMEOUT_MS);
      opened.onicecandidateerror = () => (failed = true);
      opened.onicecandidate = ({ candidate }) => {
        if (!candidate) return resolve(!failed);
        const [, , protocol, , address, , , type] = candidate.candidate.split(' ');
        if (!type) return;
        candidates.push({ type, address, isUdp: protocol.toLowerCase() === 'udp' });
        if (enough(candidates.at(-1)!)) resolve(true);
      };
    });
    opened.createDataChannel('test');
    await opened.setLocalDescription(await opened.createOffer());
    return { candidates, clean: await clean };
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
    connection?.close();
  }
}

/** False too for the `.local` name behind which a browser hides an address. */
function isPublic({ address }: Candidate): boolean {
  return ipaddr.isValid(address) && !LOCAL_RANGES.includes(ipaddr.process(address).range());
}

const hostOf = ([{ urls }]: IceServer[]): string => urls[0].replace(/^\w+:|\?.*/g, '');

async function checkDirect(platform: Platform, { iceServers }: Offer): Promise<Verdict> {
  const stun = serversOfKind(iceServers, 'stun');
  const isReflexive = ({ type }: Candidate): boolean => type === 'srflx';
  const gathered = await gather(platform, stun, (found) => isReflexive(found) && isPublic(found));
  if (!gathered) return fails(describeProblem('no-webrtc', []));
  const udp = gathered.candidates.filter(({ isUdp }) => isUdp);
  if (udp.length === 0) {
    return fails(
      'This browser keeps WebRTC from using UDP, by a privacy setting, an extension or a VPN: allow it for this page, or use another browser.',
    );
  }
  if (stun.length === 0) {
    return fails(
      'The server names no STUN server, so only players on your own network can link to you directly: ask whoever runs it for one.',
    );
  }
  // With no NAT on the way, STUN reports an address that the browser knows, and so leaves out.
  const ownAddresses = gathered.clean ? udp.filter(({ address }) => ipaddr.isValid(address)) : [];
  const confirmed = [...udp.filter(isReflexive), ...ownAddresses];
  if (confirmed.some(isPublic)) {
    return works('STUN works, so players on most other networks can link to you directly.');
  }
  return fails(
    confirmed.length > 0
      ? `STUN at ${hostOf(stun)} sees only your private address, so direct links work just on your own network. For players elsewhere, ask whoever runs the server to name a public STUN server.`
      : `STUN at ${hostOf(stun)} does not answer. Either your network blocks UDP, or none reaches the server: try another network, or ask whoever runs it to open that UDP port or name another STUN server.`,
  );
}

async function checkRelay(platform: Platform, { iceServers, relays }: Offer): Promise<Verdict> {
  const turn = serversOfKind(iceServers, 'turn');
  const throughServer = 'Where no direct link opens, you play through the server, with a little more delay.';
  if (turn.length === 0) {
    return relays
      ? works(throughServer)
      : fails(
          'The server’s relay is off and it has no TURN relay, so players who cannot link directly stay out: ask whoever runs it for either.',
        );
  }
  const isRelayed = ({ type }: Candidate): boolean => type === 'relay';
  if ((await gather(platform, turn, isRelayed))?.candidates.some(isRelayed)) {
    return works('The TURN relay works, so you can play even where no direct link is possible.');
  }
  const fault = `The TURN relay at ${hostOf(turn)} does not answer or refuses you: ask whoever runs the server to check its ports and its shared secret.`;
  return relays ? works(`${throughServer} ${fault}`) : fails(fault);
}

/** Without the server, there is only that check. */
export async function testConnection(options: ServerOptions): Promise<ConnectionCheck[]> {
  const offer = await fetchOffer(options);
  if (typeof offer === 'string') {
    return [{ name: 'server', ...fails(await whyNoSocket(offer, options.serverUrl)) }];
  }
  const { platform } = options;
  const [direct, relay] = await Promise.all([checkDirect(platform, offer), checkRelay(platform, offer)]);
  return [
    { name: 'server', ...works('The server answers, so you can host and join by code.') },
    { name: 'direct', ...direct },
    { name: 'relay', ...relay },
  ];
}
