import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FRAME_MS } from '../../../src/lockstep/limits.ts';
import { hostGame, joinByCode, startMatch, until, waitForFrame, withArcade } from '../../browser/harness.ts';
import {
  confirmedFrame,
  expectOneMatch,
  gather,
  inSession,
  SMALL,
  waitInSession,
} from '../../browser/network-play.ts';

/** Five seats, and so few wild heads that the match outlasts any test. */
const ENDLESS_SNAKE = { width: 13, height: 10, wildPerMinute: 1, wildDoublingSeconds: 600 };

const SEATS = 'session.match.recording.simulation.seats';
const holdsSeat = (page, seat) =>
  waitInSession(
    page,
    `session?.match?.status().seats.join() === '${seat}' && ${SEATS}[${seat}] && !${SEATS}[${seat}].bot`,
  );

/** Ends the tab's process, so that it says no goodbye. */
async function kill(page) {
  const crashed = page.waitForEvent('crash');
  (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  await crashed;
}

test('a match outlives its killed host, takes a fifth player, a reload and a spectator', () =>
  withArcade(async (arcade) => {
    const { pages, code } = await gather(arcade, 'Chroma Snake', ENDLESS_SNAKE, 4);
    const [host, ...rest] = pages;
    await startMatch(pages);
    await waitForFrame(host, 30);
    await kill(host);
    await waitInSession(rest[0], `${SEATS}[0].bot`);
    await expectOneMatch(rest);

    const fifth = await arcade.open(SMALL);
    await joinByCode(fifth, code, 'playing');
    await holdsSeat(fifth, 4);
    await expectOneMatch([fifth, ...rest]);

    await rest[1].reload();
    await holdsSeat(rest[1], 2);
    await expectOneMatch([rest[1], rest[0], rest[2], fifth]);

    const spectator = await arcade.open({ ...SMALL, path: `#${code}` });
    await spectator.getByText('You are watching').waitFor();
    await expectOneMatch([spectator, fifth, ...rest]);
    assert.is(await inSession(spectator, `${SEATS}.length`), 5);
  }));

/** What a browser does to a tab in the background, which a headless one never does by itself. */
function throttle() {
  Object.defineProperty(document, 'hidden', { value: true, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
  window.requestAnimationFrame = () => 0;
  for (const name of ['setTimeout', 'setInterval']) {
    const timer = window[name];
    window[name] = (run, ms = 0, ...rest) => timer(run, Math.max(1000, ms), ...rest);
  }
}

test('the computer covers a hidden host, which has no animation frames and slow timers, and holds nobody up', () =>
  withArcade(async (arcade) => {
    const hidden = await arcade.open(SMALL);
    const visible = await arcade.open(SMALL);
    await joinByCode(visible, await hostGame(hidden, 'Chroma Snake'));
    await hidden.evaluate(throttle);
    await inSession(hidden, `session.send({ kind: 'start' })`);
    await waitInSession(visible, `session.match && ${SEATS}[0].bot`);
    // A busy machine slows some stretches down, but a tab that held the match up would slow them all.
    await until('four seconds pass at full speed', async () => {
      const [startMs, frame] = [Date.now(), await confirmedFrame(visible)];
      await waitInSession(visible, `session.match.recording.log.length >= ${frame + 120}`);
      return Date.now() - startMs < 1.1 * 120 * FRAME_MS;
    });
    await hidden.evaluate(
      () => delete document.hidden && document.dispatchEvent(new Event('visibilitychange')),
    );
    await holdsSeat(hidden, 0);
    await expectOneMatch([visible, hidden]);
  }));

for (const [whose, players, victim] of [
  ['a guest’s', 3, 2],
  ['the leader’s', 2, 0],
] as const) {
  test(`${whose} corrupted state among ${players} players is reported and repaired`, () =>
    withArcade(async (arcade) => {
      const { pages } = await gather(arcade, 'Chroma Snake', ENDLESS_SNAKE, players);
      await startMatch(pages);
      await waitForFrame(pages[victim], 30);
      const corrupt = `(({ state, frame }) => ((state.wildPeak += 1000), frame))(session.match.recording.simulation)`;
      const frame = await inSession<number>(pages[victim], corrupt);
      await pages[victim].getByText(`out of step at frame ${frame + 1}.`).waitFor();
      await waitInSession(pages[victim], 'session.match.recording.simulation.state.wildPeak < 1000');
      await holdsSeat(pages[victim], victim);
      await expectOneMatch([pages[victim], ...pages.toSpliced(victim, 1)]);
    }));
}

test.run();
