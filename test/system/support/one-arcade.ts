// For files of many short journeys through the page: one server and one browser serve them all.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, openPage, startServer } from '../../browser/harness.ts';
import { SMALL } from '../../browser/network-play.ts';

/** Makes the page's clock run `window.pace` times as fast. */
const FAST_CLOCK = `
  const realNow = performance.now.bind(performance);
  let [realMs, pageMs] = [0, 0];
  window.pace = 4;
  performance.now = () => (pageMs += (-realMs + (realMs = realNow())) * pace);`;

/** Gives the function that opens a page. Pages close after each test, which fails on an error in one of them. */
export function oneArcade() {
  let server, browser;
  const errors = [];
  test.before(async () => void ([server, browser] = await Promise.all([startServer(), launchChromium()])));
  test.after.each(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.equal(errors.splice(0), [], 'a page threw, or broke its security policy');
  });
  test.after(async () => void (await Promise.all([browser.close(), server.stop()])));
  return (options = {}) => {
    const prepare = async (page) => {
      page.context().on('weberror', (error) => errors.push(error.error().stack));
      page.on(
        'console',
        (line) => line.text().includes('Content Security Policy') && errors.push(line.text()),
      );
      await page.context().addInitScript(FAST_CLOCK);
      await SMALL.prepare(page);
      await options.prepare?.(page);
    };
    return openPage(browser, server.url, { ...SMALL, serviceWorkers: 'block', ...options, prepare });
  };
}
