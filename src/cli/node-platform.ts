import type { Platform } from '../lockstep/session/options.ts';
import { Failure } from './failure.ts';

const TICK_MS = 4;

export async function loadNodePlatform(): Promise<Platform> {
  const { WebSocket } = await import('ws');
  const { default: wrtc } = await import('@roamhq/wrtc').catch(() => {
    throw new Failure('WebRTC for Node is not installed: run npm install @roamhq/wrtc.');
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
