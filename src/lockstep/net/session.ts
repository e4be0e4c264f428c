import type { HostOptions, SessionOptions } from './options.ts';
import type { Session } from './session-types.ts';

/** A new secret, for a tab to keep across reloads. */
export function makeSecret(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) =>
    word.toString(16).padStart(8, '0'),
  ).join('');
}

/** Opens a room, already in the phase `lobby`. Throws a RangeError for an unknown game or bad settings. */
export function hostSession(options: HostOptions): Session {
  throw new Error(`Rooms for ${options.game} have not landed yet.`);
}

/** `code` is a code or an invite link as typed. What goes wrong ends in the phase `closed`, with a `problem`. */
export function joinSession(code: string, options: SessionOptions): Session {
  throw new Error(`Joining ${code} at ${options.serverUrl} has not landed yet.`);
}
