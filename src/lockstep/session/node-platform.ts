import { TICK_MS, type Platform } from './options.ts';

/** Needs the optional dependency `@roamhq/wrtc`, which keeps Node running: end the program with `process.exit`. */
export async function loadNodePlatform(): Promise<Platform> {
  const { WebSocket } = await import('ws');
  const { default: wrtc } = await import('@roamhq/wrtc').catch(() => {
    throw new Error('WebRTC for Node is not installed: run npm install @roamhq/wrtc.');
  });
  return {
    WebSocket: WebSocket as unknown as Platform['WebSocket'],
    wrtc,
    now: () => performance.now(),
    startTicker(tick) {
      const timer = setInterval(tick, TICK_MS);
      return () => clearInterval(timer);
    },
  };
}
