import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratchFolder } from '../support/command.ts';

export const RELEASED = join(root, 'test/compat/released');

/** A project made for the first release, with this checkout's build installed in its place. */
export function releasedProject() {
  const folder = scratchFolder();
  cpSync(RELEASED, folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/lockstep-arcade'));
  for (const name of ['ws', '@roamhq']) {
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));
  }
  return folder;
}
