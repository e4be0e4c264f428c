import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, scratchFolder } from './command.ts';

export const project = scratchFolder();
mkdirSync(join(project, 'node_modules'));
symlinkSync(root, join(project, 'node_modules/lockstep-arcade'));

/** Runs the built command in the project. Words are split at spaces. */
export const arcade = (line, env = {}) =>
  run(process.execPath, [join(root, 'dist/cli.js'), ...line.split(' ')], {
    cwd: project,
    env: { ...process.env, ...env },
  });

/**
 * Writes the tank game to a folder of the project, with each key of `changes` replaced by its value.
 * `lineOf` gives `FILE:LINE` for the one line that has the text.
 */
export function plant(folder, changes = {}) {
  const sources = Object.fromEntries(
    ['rules.ts', 'tanks.ts'].map((name) => [
      name,
      readFileSync(join(root, 'test/support/tanks', name), 'utf8'),
    ]),
  );
  const fileWith = (text) => {
    const files = Object.keys(sources).flatMap((name) => sources[name].split(text).slice(1).fill(name));
    if (files.length !== 1) throw new Error(`${files.length} places have ${text}`);
    return files[0];
  };
  for (const [before, after] of Object.entries(changes)) {
    const name = fileWith(before);
    sources[name] = sources[name].replace(before, after);
  }
  mkdirSync(join(project, folder), { recursive: true });
  for (const [name, source] of Object.entries(sources)) writeFileSync(join(project, folder, name), source);
  return {
    module: `${folder}/tanks.ts`,
    lineOf: (text) =>
      `${folder}/${fileWith(text)}:${sources[fileWith(text)].split(text)[0].split('\n').length}`,
  };
}
