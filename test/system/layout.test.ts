import type { Page } from 'playwright-core';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { hostGame, startMatch, until, withArcade } from '../browser/harness.ts';
import { button, PHONE, STILL } from '../browser/players-view.ts';

const WINDOWS = [
  [360, 640],
  [375, 553],
  [390, 844],
  [667, 375],
  [1366, 650],
];

async function fillSeats(page: Page, most: number) {
  const room = `document.querySelector('lockstep-arcade').session.view.room`;
  const seated = () => page.evaluate<number>(`${room}.seats.length`);
  const wanted = Math.min(most, await page.evaluate<number>(`${room}.seatLimit`));
  for (let seats = await seated(); seats < wanted; seats++) {
    await button(page, 'Add computer').click();
    await until('the computer is seated', async () => (await seated()) > seats);
  }
}

test('in every window the board is most of it, and the own row and the leader can be read', () =>
  withArcade(async ({ open }) => {
    const page = await open({ ...PHONE, ...STILL });
    for (const title of ['Chroma Snake', 'Chroma Chase', 'Classic Snake']) {
      await page.goto(new URL('/', page.url()).href);
      await hostGame(page, title);
      await fillSeats(page, 6);
      await startMatch([page]);
      for (const [width, height] of WINDOWS) {
        await page.setViewportSize({ width, height });
        await until(`${title} fills ${width} × ${height}`, async () => {
          const board = (await page.getByRole('img', { name: `${title} board` }).boundingBox())!;
          const fits = board.x + board.width <= width && board.y + board.height <= height;
          return fits && Math.min(board.width, board.height) >= 0.85 * Math.min(width, height);
        });
        const isReadable = await page.locator('.standings .headline bdi').evaluateAll((names) =>
          names.map((name) => {
            const { x, y, height } = name.getBoundingClientRect();
            const onTop = (name.getRootNode() as ShadowRoot).elementFromPoint(x + 2, y + height / 2);
            return onTop === name && name.scrollWidth <= name.clientWidth;
          }),
        );
        assert.equal(isReadable, [true, true], `${title} at ${width} × ${height}`);
        assert.is(await page.locator('.standings .headline.own').count(), 1);
      }
    }
  }));

test.run();
