import type { Page } from 'playwright-core';
import { FRAMES_PER_SECOND } from '../../src/lockstep/limits.ts';
import { recordBots } from '../../src/lockstep/replay/record.ts';
import { hasEnded } from '../../src/lockstep/simulation.ts';
import { chromaSnake } from '../../src/sim/chroma-snake/index.ts';
import { hostGame, startMatch, withArcade, type Arcade } from '../../test/browser/harness.ts';
import { inSession, SMALL, waitInSession } from '../../test/browser/network-play.ts';
import { percentile, type Figure } from '../figure.ts';

const JOINS = 5;
const MATCH_AGE_FRAMES = 180 * FRAMES_PER_SECOND;

/** Three minutes of four computer players on the default board. */
function oldMatch() {
  // A default match would end at three minutes, before anyone could join it.
  const settings = chromaSnake.checkSettings({ wildDoublingSeconds: 80 });
  const match = { settings, seed: 1, level: 'normal', frames: MATCH_AGE_FRAMES } as const;
  const { simulation, setup, log } = recordBots(chromaSnake, match);
  if (hasEnded(simulation)) throw new Error('The match ended within three minutes; choose another seed.');
  return { setup, frames: Array.from({ length: log.length }, (_, index) => log.frameAt(index + 1)) };
}

/** Has the host play on from those frames, and returns how long its page took to run them. */
async function ageMatch(host: Page, match: ReturnType<typeof oldMatch>): Promise<number> {
  return host.evaluate(({ setup, frames }) => {
    const { session } = document.querySelector('lockstep-arcade');
    const { constructor: Recording, game } = session.match.recording;
    const startMs = performance.now();
    const recording = new Recording(game, setup);
    for (const frame of frames) recording.advance(frame);
    const runMs = performance.now() - startMs;
    session.playFrom(recording, 0);
    return runMs;
  }, match);
}

/** Timed inside a fresh page, from the press of Join. The guest then leaves again. */
async function timeJoin({ open }: Arcade, code: string, goal: 'lobby' | 'playing'): Promise<number> {
  const page = await open();
  await page.getByRole('textbox', { name: 'Join code' }).fill(code);
  const joinMs = await page
    .getByRole('button', { name: 'Join', exact: true })
    .evaluate(async (button, phase) => {
      const root = document.querySelector('lockstep-arcade');
      const hasSeat = (match) => match.recording.simulation.seats[match.status().seats[0]] !== undefined;
      const startMs = performance.now();
      button.click();
      while (root.getAttribute('phase') !== phase || (phase === 'playing' && !hasSeat(root.session.match))) {
        if (performance.now() - startMs > 60_000)
          throw new Error(`The guest never reached the phase ${phase}.`);
        await new Promise((resolve) => setTimeout(resolve, 4));
      }
      return performance.now() - startMs;
    }, goal);
  await inSession(page, 'session.close()');
  await page.context().close();
  return joinMs;
}

/** Two connections in one page, with no server between them: what WebRTC itself takes. */
function timeHandshake(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const startMs = performance.now();
    const [one, other] = [new RTCPeerConnection(), new RTCPeerConnection()];
    one.onicecandidate = ({ candidate }) => other.addIceCandidate(candidate);
    other.onicecandidate = ({ candidate }) => one.addIceCandidate(candidate);
    const channel = one.createDataChannel('bare');
    const opened = new Promise((resolve) => (channel.onopen = resolve));
    await one.setLocalDescription();
    await other.setRemoteDescription(one.localDescription);
    await other.setLocalDescription();
    await one.setRemoteDescription(other.localDescription);
    await opened;
    const handshakeMs = performance.now() - startMs;
    for (const connection of [one, other]) connection.close();
    return handshakeMs;
  });
}

async function median(measureOnce: () => Promise<number>): Promise<number> {
  const values = [];
  while (values.length < JOINS) values.push(await measureOnce());
  return percentile(values, 50);
}

export function measure(): Promise<Figure[]> {
  return withArcade(async (arcade) => {
    // In real play the host paints on another device; here it would take the guest's cores.
    const host = await arcade.open(SMALL);
    const code = await hostGame(host, 'Chroma Snake');
    const handshakeMs = await median(() => timeHandshake(host));
    const joinMs = await median(() => timeJoin(arcade, code, 'lobby'));

    const match = oldMatch();
    const runsMs: number[] = [];
    await startMatch([host]);
    const lateJoinMs = await median(async () => {
      await waitInSession(host, 'session.view.room.members.length === 1');
      runsMs.push(await ageMatch(host, match));
      await waitInSession(host, `session.match.recording.log.length > ${MATCH_AGE_FRAMES}`);
      return timeJoin(arcade, code, 'playing');
    });
    return [
      {
        key: 'joinMs',
        value: joinMs,
        target: { atMost: 1000 },
        beside: { name: 'bareHandshake', value: handshakeMs },
        method: `From Join to the lobby in a fresh Chromium context on loopback; median of ${JOINS}.`,
      },
      {
        key: 'lateJoinMs',
        value: lateJoinMs,
        target: { atMost: 2000 },
        beside: { name: 'logAlone', value: percentile(runsMs, 50) },
        method: `From Join to a confirmed seat in a default Chroma Snake match whose log holds three minutes of four computer players, with the host painting five times a second; median of ${JOINS}.`,
      },
    ];
  });
}
