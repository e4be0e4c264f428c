import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type {} from './board-page.ts';

/** A blank page with `<arcade-board>` defined and `window.studio` set. `before` is a script that runs first. */
export async function openStudio(
  browser: Browser,
  options: BrowserContextOptions = {},
  before = '',
): Promise<Page> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('board-page.ts', import.meta.url))],
    bundle: true,
    write: false,
  });
  const page = await browser.newPage(options);
  // tsx wraps named functions in `__name`, also those that are handed to `evaluate`.
  await page.addInitScript(`window.__name = (named) => named; ${before}; ${outputFiles[0].text}`);
  await page.goto('about:blank');
  return page;
}
