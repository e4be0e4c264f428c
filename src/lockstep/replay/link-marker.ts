// Apart from link.ts, so that the page and the command tell a link without loading its codec.

export const LINK_MARKER = '#replay=';

/** A replay file is no link, whatever its players called themselves. */
export function isReplayLink(text: string): boolean {
  return text.includes(LINK_MARKER) && !text.trimStart().startsWith('{');
}
