import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const GOLDEN_FOLDER = fileURLToPath(new URL('.', import.meta.url));
export const DESYNC_REPORT = 'desync-report.json';

/** Each golden file's text, by name. */
export function readGoldens(): Record<string, string> {
  const names = readdirSync(GOLDEN_FOLDER).filter((name) => name.endsWith('.json'));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(GOLDEN_FOLDER, name), 'utf8')]));
}
