import type { ServerOptions } from '../../lockstep/session/options.ts';
import tickerUrl from './ticker-worker.ts?url';

/** Fetched with the page, so that a game can begin after the server has gone. */
const ticker = new Worker(tickerUrl);
const listeners = new Set<() => void>();
let awaitingTick = false;

function requestTick(): void {
  if (awaitingTick || listeners.size === 0) return;
  awaitingTick = true;
  ticker.postMessage(0);
}

ticker.onmessage = () => {
  awaitingTick = false;
  requestTick();
  for (const tick of listeners) tick();
};

const namedServer = document.querySelector<HTMLMetaElement>('meta[name=signaling]')?.content;

/** The server is the page's own folder, unless the page names another. */
export const server: ServerOptions = {
  serverUrl: new URL(namedServer?.replace(/\/?$/, '/') ?? './', location.href).href,
  platform: {
    WebSocket,
    now: () => performance.now(),
    startTicker(tick) {
      listeners.add(tick);
      requestTick();
      return () => listeners.delete(tick);
    },
  },
};
