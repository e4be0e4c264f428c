import * as v from 'valibot';

/**
 * One page load: `PERSON.INCARNATION`. The server derives PERSON from the tab's secret, so a reload keeps it.
 * Public fields call it `address`.
 */
export type PeerId = string;

export function personOf(peer: PeerId): string {
  return peer.split('.')[0];
}

export function samePerson(a: PeerId, b: PeerId): boolean {
  return personOf(a) === personOf(b);
}

export const peerIdSchema = v.pipe(v.string(), v.regex(/^\w{1,32}\.\w{1,16}$/));
