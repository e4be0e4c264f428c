import type { Socket as UdpSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import proxyAddr from 'proxy-addr';
import { WebSocketServer } from 'ws';
import { handleRequests, pathOf, servePage } from './http.ts';
import { turnCredentials, type Turn } from './ice.ts';
import { hostnameOf, isFromThisMachine, isWildcard, lanAddresses, networkOf, originOf } from './network.ts';
import { LIMITS, RELAY_OVERHEAD_BYTES, type Limits } from './protocol.ts';
import { plugIn, SignalSocket } from './socket.ts';
import { listenForStun } from './stun.ts';
import { Switchboard, type Arrival } from './switchboard.ts';

export interface ServerOptions {
  port: number;
  /** Every interface by default. */
  host?: string;
  pageFolder?: string;
  /** STUN servers to name instead of running one. */
  stun?: string[];
  turn?: Turn;
  /** Whether to carry the packets of peers that cannot link directly; on unless false. */
  relay?: boolean;
  /** Where others reach the page, with a slash at the end. */
  publicUrl?: string;
  /** The addresses and subnets whose X-Forwarded-For is believed. */
  trustProxy?: string[];
  limits?: Partial<Limits>;
  /** Gets counts and system errors, never anything that a client sent. */
  log?: (line: string) => void;
}

export interface RunningServer {
  port: number;
  /** The page, as seen from this machine. */
  url: string;
  lanUrls: string[];
  close(): Promise<void>;
}

/** How long a socket may take to answer a goodbye; so also the longest that a shutdown takes. */
const CLOSE_TIMEOUT_MS = 2000;
/** No request has a body, so one that takes this long is only holding a connection. */
const REQUEST_TIMEOUT_MS = 20_000;
/** WebSocket fragments in one message. Browsers send a message of the largest size in one, or very few. */
const MAX_FRAGMENTS = 64;

/** Binds TCP, then STUN's UDP socket to the same number. */
async function listen(http: Server, options: ServerOptions): Promise<UdpSocket | undefined> {
  for (;;) {
    await once(http.listen(options.port, options.host), 'listening');
    try {
      return options.stun ? undefined : await listenForStun(http.address() as AddressInfo);
    } catch (error) {
      await once(http.close(), 'close');
      // The system chose a number that was free for TCP only.
      if (options.port !== 0 || (error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { log = () => {} } = options;
  const limits = { ...LIMITS, ...options.limits };
  const trust = proxyAddr.compile(options.trustProxy ?? []);
  const switchboard = new Switchboard({
    now: () => performance.now(),
    limits,
    relay: options.relay,
    publicUrl: options.publicUrl,
    turn: options.turn && turnCredentials(options.turn),
  });
  const page = options.pageFolder ? servePage(options.pageFolder, options.publicUrl) : undefined;
  const health = (): object => ({ ok: true, ...switchboard.counts });
  const http = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, handleRequests(page, health));
  const udp = await listen(http, options);
  const { address, port } = http.address() as AddressInfo;
  const logError = (error: Error): void => log(`error: ${error.message}`);
  http.on('error', logError);
  udp?.on('error', logError);

  // Looked up each time, as a laptop may have moved to another network since it started.
  const lanOrigins = (): string[] => lanAddresses(address).map((host) => originOf(host, port));

  function arrivalOf(request: IncomingMessage): Arrival {
    const hostname = hostnameOf(request);
    return {
      code: /^\/signal\/(.*)/.exec(pathOf(request))?.[1] ?? '',
      network: networkOf(request, trust),
      stunUrls: options.stun ?? (hostname ? [`stun:${hostname}:${port}`] : []),
      lanOrigin: isFromThisMachine(request)
        ? (options.publicUrl?.slice(0, -1) ?? lanOrigins()[0])
        : undefined,
    };
  }

  // Any origin may connect: a static host's page has to, and there is no cookie for another site to ride on.
  const socketOptions = {
    noServer: true,
    clientTracking: false,
    WebSocket: SignalSocket,
    maxPayload: limits.messageBytes + RELAY_OVERHEAD_BYTES,
    maxFragments: MAX_FRAGMENTS,
    closeTimeout: CLOSE_TIMEOUT_MS,
  };
  const sockets = new WebSocketServer(socketOptions);
  http.on('upgrade', (request, stream, head) =>
    sockets.handleUpgrade(request, stream, head, (socket) =>
      plugIn(switchboard, socket, stream, arrivalOf(request)),
    ),
  );

  let dropped = 0;
  const sweeper = setInterval(() => {
    switchboard.sweep();
    const refusals = switchboard.takeRefusals().map(([reason, count]) => `${count} ${reason}`);
    if (refusals.length > 0) log(`refused: ${refusals.join(', ')}`);
    const before = dropped;
    ({ dropped } = switchboard.relayCounts);
    if (dropped > before)
      log(`relay: dropped ${dropped - before} packets, over a limit or for a slow reader`);
  }, limits.keepAliveMs);

  async function close(): Promise<void> {
    clearInterval(sweeper);
    udp?.close();
    sockets.close();
    switchboard.close();
    const closed = once(http.close(), 'close');
    http.closeAllConnections();
    await closed;
  }

  let closing: Promise<void> | undefined;
  return {
    port,
    url: `${originOf(isWildcard(address) ? 'localhost' : address, port)}/`,
    lanUrls: lanOrigins().map((origin) => `${origin}/`),
    close: () => (closing ??= close()),
  };
}
