import { formatCode } from '../../../signaling/protocol.ts';
import type { SessionView } from '../../lockstep/session/session-types.ts';

const OWN_MACHINE = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** This page as other devices can open it: on the server's own machine, it takes the server's LAN address. */
export function pageAddress(pageUrl: string, lanOrigin: string | undefined): string {
  const { hostname, origin, pathname } = new URL(pageUrl);
  return `${(OWN_MACHINE.test(hostname) && lanOrigin) || origin}${pathname}`;
}

export function inviteLink(
  pageUrl: string,
  { code, lanOrigin, publicUrl }: Pick<SessionView, 'code' | 'lanOrigin' | 'publicUrl'>,
): string {
  return `${publicUrl ?? pageAddress(pageUrl, lanOrigin)}#${formatCode(code)}`;
}
