import { browserPlatform } from '../../lockstep/session/browser-platform.ts';
import type { ServerOptions } from '../../lockstep/session/options.ts';

const namedServer = document.querySelector<HTMLMetaElement>('meta[name=signaling]')?.content;

/** The server is the page's own folder, unless the page names another. */
export const server: ServerOptions = {
  serverUrl: new URL(namedServer?.replace(/\/?$/, '/') ?? './', location.href).href,
  platform: browserPlatform(),
};
