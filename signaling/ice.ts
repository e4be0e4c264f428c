import { createHmac } from 'node:crypto';
import type { SwitchboardOptions } from './switchboard.ts';

export interface Turn {
  urls: string[];
  /** coturn's `static-auth-secret`. */
  secret: string;
  /** How long a credential lasts. Members get a new one when half of that has gone. */
  lifetimeMs?: number;
}

/** Long enough for a page to ride out a server that is down, short enough to be useless once leaked. */
const TURN_LIFETIME_MS = 3600_000;

/** coturn's `use-auth-secret` scheme: it checks these without contacting this server. */
export function turnCredentials(turn: Turn): SwitchboardOptions['turn'] {
  const { urls, secret, lifetimeMs = TURN_LIFETIME_MS } = turn;
  return {
    lifetimeMs,
    serverFor(user) {
      const username = `${Math.ceil((Date.now() + lifetimeMs) / 1000)}:${user}`;
      return { urls, username, credential: createHmac('sha1', secret).update(username).digest('base64') };
    },
  };
}
