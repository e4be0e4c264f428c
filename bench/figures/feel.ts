import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { ArcadeBoard } from '../../src/ui/board/board.ts';
import { hostGame, joinByCode, startMatch, waitForFrame, withArcade } from '../../test/browser/harness.ts';
import { percentile, type Figure } from '../figure.ts';

const ONE_WAY_MS = 75;
/** Time for about a hundred presses on each page, while the board still has room to move. */
const PLAY_MS = 55_000;
/** Fewer say nothing about a 95th percentile. */
const LEAST_SAMPLES = 20;
/** Long enough for the last move to be confirmed and its glide to end. */
const REST_MS = 350;

const SLOW_LINK = `
  const send = RTCDataChannel.prototype.send;
  RTCDataChannel.prototype.send = function (data) {
    const copy = data.slice(0);
    setTimeout(() => this.readyState === 'open' && send.call(this, copy), ${ONE_WAY_MS});
  }`;

/** Runs in the page. Picks a key that leads to a free cell, and starts to watch the pixels around the head. */
function watchHead(board: ArcadeBoard): string | undefined {
  const simulation = board.source!.simulation();
  const { cells, snakeHead, snakeLength, segmentCell } = simulation.state as Record<string, Int32Array>;
  const { width, height } = simulation.state as Record<string, number>;
  const [seat] = board.source!.ownSeats();
  const head = segmentCell[snakeHead[seat]];
  const [x, y] = [head % width, Math.floor(head / width)];
  const ways = Object.entries({ Up: [x, y - 1], Right: [x + 1, y], Down: [x, y + 1], Left: [x - 1, y] });
  const free = ways.filter(
    ([, [x, y]]) => x >= 0 && x < width && y >= 0 && y < height && !cells[y * width + x],
  );
  if (snakeLength[seat] === 0 || free.length === 0) return undefined;

  const canvas = board.shadowRoot!.querySelector('canvas')!;
  const cellPx = Math.floor(canvas.width / (width + 1));
  const marginPx = (canvas.width - width * cellPx) / 2;
  const [left, top] = [marginPx + x * cellPx, marginPx + y * cellPx];
  // Only the own head has pure white in it, so nothing that passes by can be taken for its move.
  const whitePixels = () => {
    const pixels = new Uint32Array(
      canvas.getContext('2d')!.getImageData(left, top, cellPx, cellPx).data.buffer,
    );
    return pixels.map((pixel) => Number(pixel === 0xfffff7f4)).join('');
  };
  const before = whitePixels();
  const shownAfterMs = new Promise((resolve) => {
    const poll = (pressedMs: number) =>
      requestAnimationFrame(() => {
        const passedMs = () => performance.now() - pressedMs;
        // A press that never shows counts with the whole time that was waited for it.
        if (whitePixels() !== before || passedMs() > 1000) resolve(passedMs());
        else poll(pressedMs);
      });
    addEventListener('keydown', ({ timeStamp }) => poll(timeStamp), { once: true, capture: true });
  });
  Object.assign(window, { shownAfterMs });
  return `Arrow${free[simulation.frame % free.length][0]}`;
}

/** Undefined if the snake is dead or hemmed in; the press then brings it back, or waits for room. */
async function timePress(page: Page): Promise<number | undefined> {
  const key = await page.locator('arcade-board').evaluate(watchHead);
  // Presses must fall anywhere between two frames, and between two paints.
  await sleep(Math.random() * 34);
  await page.keyboard.press(key ?? 'ArrowUp');
  return key ? page.evaluate<number>('shownAfterMs') : undefined;
}

export function measure(): Promise<Figure[]> {
  return withArcade(async ({ open }) => {
    const prepare = (page: Page) => page.addInitScript(SLOW_LINK);
    const pages = [await open({ prepare }), await open({ prepare })];
    await joinByCode(pages[1], await hostGame(pages[0], 'Chroma Snake'));
    await startMatch(pages);
    // With nothing unconfirmed to run, the second page never makes a copy.
    await pages[1].locator('arcade-board').evaluate((board: ArcadeBoard) => {
      board.source!.unconfirmed = undefined;
    });
    await waitForFrame(pages[0], 30);

    const timesMs: number[][] = [[], []];
    for (const endMs = Date.now() + PLAY_MS; Date.now() < endMs;) {
      for (const [index, page] of pages.entries()) {
        const ms = await timePress(page);
        if (ms !== undefined) timesMs[index].push(ms);
      }
      await sleep(REST_MS);
    }

    const [withCopy, without] = await Promise.all(
      pages.map((page) => page.evaluate<Record<string, string>>('shownHashes')),
    );
    const frames = Object.keys(withCopy).filter((frame) => frame in without);
    if ([frames, ...timesMs].some(({ length }) => length < LEAST_SAMPLES)) {
      throw new Error('The match ran too slowly to be measured; try again on a quieter machine.');
    }
    return [
      {
        key: 'pressToPixelsMs',
        value: percentile(timesMs[0], 95),
        target: { atMost: 50 },
        beside: { name: 'withoutCopy', value: percentile(timesMs[1], 95) },
        method:
          `95th percentile of ${timesMs[0].length} presses on a resting snake, from the key event's time stamp ` +
          `to changed canvas pixels (the display's own lag comes on top), in a match of two Chromium pages ` +
          `whose data channels are delayed by ${ONE_WAY_MS} ms each way; beside it, the other page, which has ` +
          `no throw-away copy. The medians are ${timesMs.map((times) => percentile(times, 50).toFixed(0)).join(' and ')} ms.`,
      },
      {
        key: 'hashesChangedByCopy',
        value: frames.filter((frame) => withCopy[frame] !== without[frame]).length,
        target: { atMost: 0 },
        method: `Of ${frames.length} running hashes of that match, one a second, those that differ between the two pages.`,
      },
    ];
  });
}
