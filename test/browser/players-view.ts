// What the tests of the page's own parts share.
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { DIRECTION_NAMES, directionOf, isPress } from '../../src/sim/toolkit/input.ts';
import { startMatch, until, waitForFrame } from './harness.ts';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** The root element's match, as an expression for `evaluate`. */
export const MATCH = `document.querySelector('lockstep-arcade').session.match`;

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Types into a box and leaves it, which is when a name or setting takes effect. */
export async function enter(page: Page, label: string, text: string) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).blur();
}

/** Starts the match and waits out its countdown. */
export async function play(...pages: Page[]) {
  await startMatch(pages);
  await Promise.all(pages.map((page) => waitForFrame(page, 30)));
}

/** Every confirmed input of a seat so far. */
export function loggedInputs(page: Page, seat = 0): Promise<number[]> {
  return page.evaluate(`(({ log }) =>
    Array.from({ length: log.length }, (_, index) => log.inputAt(index + 1, ${seat})))(${MATCH}.recording)`);
}

/** Waits for as many presses as `expected` names, such as "up left", and asserts that they are those. */
export async function expectPresses(page: Page, expected: string, seat = 0) {
  const presses = await until(`seat ${seat} has pressed ${expected}`, async () => {
    const all = (await loggedInputs(page, seat)).filter(isPress);
    return all.length >= expected.split(' ').length && all;
  });
  assert.is(presses.map((input) => DIRECTION_NAMES[directionOf(input)]).join(' '), expected);
}

/** Asserts that axe-core finds no violation on the page as it is, and that it fits the window's width. */
export async function audit(page, screen) {
  if (!(await page.evaluate('window.axe'))) await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.equal(found, [], `axe-core on ${screen}: ${found.join('\n')}`);
  assert.ok(passes.length > 0);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${screen} is no wider than the window`);
}
