// Browsers inside namespaces, with WebRTC as players have it: no permissions, and local addresses hidden.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import * as harness from '../../browser/harness.ts';
import type { Host } from './host.ts';
import type { Network } from './network.ts';

function launcher({ folder }: Network, { namespace }: Host, program: string): string {
  const script = join(folder, `${namespace}.sh`);
  writeFileSync(script, `#!/bin/sh\nexec ip netns exec ${namespace} '${program}' "$@"\n`, { mode: 0o755 });
  return script;
}

/** Playwright drives Chromium through pipes, which cross into a namespace as they are. Returns what opens a page. */
export async function launchChromiumOn(network: Network, host: Host, ...flags: string[]) {
  const executablePath = launcher(network, host, harness.chromiumPath());
  const browser = await chromium.launch({ executablePath, args: [...harness.QUIET_FLAGS, ...flags] });
  network.closers.push(() => browser.close());
  const prepare = async (page: Page) => {
    page.on('pageerror', (error) => network.pageErrors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) network.pageErrors.push(message.text());
    });
  };
  // Small, since painting without a graphics card is most of what a test costs.
  const defaults = { permissions: [], viewport: { width: 800, height: 600 }, prepare };
  return (url: string, options: harness.OpenOptions = {}) =>
    harness.openPage(browser, url, { ...defaults, ...options });
}

export async function openChromium(network: Network, host: Host, url: string, ...flags: string[]) {
  return (await launchChromiumOn(network, host, ...flags))(url);
}

/** Returns a Puppeteer page: Playwright drives only its own build of Firefox. */
export async function openFirefox(network: Network, host: Host, url: string) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: launcher(network, host, 'firefox-esr'),
    debuggingPort: await host.forward('127.0.0.1'),
    timeout: harness.PATIENCE_MS,
  });
  network.closers.push(() => browser.close());
  const page = await browser.newPage();
  page.on('pageerror', (error) => network.pageErrors.push(String(error)));
  await page.goto(url, { timeout: harness.PATIENCE_MS });
  await page.evaluate(harness.NOTE_HASHES);
  return page;
}

/** The first page hosts Chroma Snake, the second joins by its code, and the match starts. */
export async function startTogether(pages: Page[]): Promise<string> {
  const code = await harness.hostGame(pages[0], 'Chroma Snake');
  await harness.joinByCode(pages[1], code);
  await harness.startMatch(pages);
  return code;
}

const KEYS = ['ArrowUp', 'ArrowRight', 'ArrowDown', 'ArrowLeft'] as const;

/** Steers each page's snake in circles, a turn every few frames, until `done`. */
export async function steerUntil(
  pages: Pick<Page, 'keyboard'>[],
  done: () => Promise<boolean>,
  timeoutMs?: number,
) {
  let turn = 0;
  const steer = async () => {
    turn++;
    await Promise.all(
      pages.map(({ keyboard }, seat) => keyboard.press(KEYS[(turn + seat) % 4], { delay: 200 })),
    );
    return done();
  };
  await harness.until('the match has gone far enough', steer, timeoutMs);
}

/** Plays a few more seconds with real keys, and asserts that the pages agree on every hash. */
export async function playOn(pages: Page[], frames = 90): Promise<void> {
  const goal = (await harness.shownFrame(pages[0])) + frames;
  await steerUntil(pages, async () => (await harness.shownFrame(pages[0])) >= goal);
  await harness.agreedHashes(pages, goal);
}
