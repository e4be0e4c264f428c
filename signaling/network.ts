// Where a request comes from, and where this machine can be reached.
import type { IncomingMessage } from 'node:http';
import { isIP, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';
import proxyAddr from 'proxy-addr';

export type Trust = ReturnType<typeof proxyAddr.compile>;

/** The key of the per-address limits. An IPv6 home has a whole /64, so that counts as one address. */
export function networkOf(request: IncomingMessage, trust: Trust): string {
  const nearestLast = proxyAddr.all(request, trust);
  const address = nearestLast.findLast((hop) => isIP(hop) && ipaddr.isValid(hop));
  if (address === undefined) return 'unknown';
  const ip = ipaddr.process(address);
  return ip.kind() === 'ipv4' ? ip.toString() : ip.toByteArray().slice(0, 8).join(':');
}

/** The name that the client reached this server by; an IPv6 address keeps its brackets. */
export function hostnameOf(request: IncomingMessage): string | undefined {
  return /^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/.exec(request.headers.host?.toLowerCase() ?? '')?.[1];
}

/** The page's address from the Host header, or ''. The client controls it, so use it only in its reply. */
export function siteOf(request: IncomingMessage): string {
  const scheme = request.headers['x-forwarded-proto']?.includes('https') ? 'https' : 'http';
  return hostnameOf(request) ? `${scheme}://${request.headers.host}/` : '';
}

function isLoopback(host = ''): boolean {
  return /^(localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/.test(host);
}

/** False for whatever came through a proxy on this machine, and for other sites open in its browser. */
export function isFromThisMachine(request: IncomingMessage): boolean {
  const { origin, host, forwarded, 'x-forwarded-for': forwardedFor } = request.headers;
  return (
    isLoopback(request.socket.remoteAddress) &&
    isLoopback(hostnameOf(request)) &&
    forwarded === undefined &&
    forwardedFor === undefined &&
    (origin === undefined || origin === `http://${host}`)
  );
}

export function originOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export function isWildcard(address: string): boolean {
  return address === '::' || address === '0.0.0.0';
}

/** Containers, virtual machines and VPNs, which a friend on the same Wi-Fi cannot reach. */
const VIRTUAL_INTERFACE =
  /^(docker|br-|bridge|virbr|vmnet|vbox|veth|u?tun|tap|wg|tailscale|zt)|virtual|vmware/i;

/** The addresses at which other machines reach a server bound to `bound`, the likeliest first. */
export function lanAddresses(bound: string, interfaces = networkInterfaces()): string[] {
  if (!isWildcard(bound)) return isLoopback(bound) ? [] : [bound];
  return Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL_INTERFACE.test(a)) - Number(VIRTUAL_INTERFACE.test(b)))
    .flatMap(([, addresses]) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address)
    .filter((address) => ipaddr.parse(address).range() !== 'linkLocal');
}
