/** The first game gets the network to itself before the rest of the release is fetched. */
const INSTALL_AFTER_MS = 4000;

/** Settles once the whole page is kept, and never where it cannot be. */
export async function offlineReady(): Promise<void> {
  await (navigator.serviceWorker?.ready ?? new Promise(() => {}));
}

/** Keeps the page for offline play, and calls `onReplaced` once a newer release than this one is kept. */
export function keepOffline(onReplaced: () => void): void {
  // Plain HTTP has no service workers, and a browser may bar them. The page then works online only.
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  // An author's page, made by `mountArcade` alone, comes without our service worker.
  if (!workers || !document.querySelector('link[rel=manifest][data-offline]')) return;
  const ownScript = document.querySelector<HTMLScriptElement>('script[type=module]')!.src;
  workers.onmessage = ({ data: files }: MessageEvent<string[]>) => {
    if (!files.some((file) => ownScript.endsWith(file))) onReplaced();
  };
  const refresh = (): void => {
    workers
      .register('service-worker.js')
      .then((registration) => registration.update())
      .catch(() => {});
  };
  setTimeout(refresh, INSTALL_AFTER_MS);
  // An installed app is seldom reloaded, but often brought back to the front.
  document.addEventListener('visibilitychange', () => document.hidden || refresh());
}
