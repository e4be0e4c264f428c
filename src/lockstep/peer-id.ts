/**
 * One page load: `PERSON.INCARNATION`. The server derives PERSON from the tab's secret, so a reload keeps it.
 * Public fields call it `address`.
 */
export type PeerId = string;

export function personOf(peer: PeerId): string {
  return peer.split('.')[0];
}
