import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { parseReplay } from '../../src/lockstep/replay/file.ts';
import { applyFrame, hasEnded, startSimulation } from '../../src/lockstep/simulation.ts';
import { compareStates } from '../../src/lockstep/state.ts';
import { games } from '../../src/sim/games.ts';
import { seedRandom, shuffle } from '../../src/sim/toolkit/random.ts';
import { GOLDEN_FOLDER, readGoldens } from '../../test/golden/files.ts';
import { builtSource, root, scratchFolder } from '../../test/support/command.ts';
import { declarationAt, mutationsIn, type Mutation } from '../checker/mutations.ts';
import type { Figure } from '../figure.ts';

const CHANGES = 30;
const SEED = Number(process.env.SEED ?? 1);
/** Some changes make a loop endless. They are passed over, like those that break no replay. */
const PATIENCE_CPU_SECONDS = 15;

const folder = scratchFolder();
const SOURCE = join(root, 'src/sim');
const COPY = join(folder, 'src/sim');

function check(...words: string[]) {
  const command = [join(builtSource(), 'cli.mjs'), 'check', '--json', '--game-module', 'src/sim/games.ts'];
  const limited = ['-c', `ulimit -t ${PATIENCE_CPU_SECONDS}; exec "$@"`, 'sh', process.execPath];
  const { stdout } = spawnSync('sh', [...limited, ...command, ...words], { cwd: folder, encoding: 'utf8' });
  return stdout ? JSON.parse(stdout).files : [];
}

/** Without the checker: both versions as plain modules, compared field by field on every frame. */
async function firstDifferentFrame(file: string, round: number): Promise<number> {
  const outfile = join(folder, `changed-${round}.mjs`);
  buildSync({
    entryPoints: [join(COPY, 'games.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    logLevel: 'silent',
  });
  const changed = await import(pathToFileURL(outfile).href);
  const replays = [games, changed.games].map((each) => parseReplay(readFileSync(file, 'utf8'), each));
  let frame = 0;
  try {
    const [a, b] = replays.map(({ game, setup }) => startSimulation(game, setup));
    while (compareStates(a.state, b.state).length === 0 && hasEnded(a) === hasEnded(b)) {
      const next = replays[0].frameAt(++frame);
      for (const simulation of [a, b]) applyFrame(simulation, next);
    }
  } catch {
    // The changed rules throw on this frame.
  }
  return frame;
}

/** Whether a line is in the changed declaration, or in one that names it. */
function isNear({ file, line }: Mutation, blamed: { file: string; line: number }): boolean {
  const changed = declarationAt(join(SOURCE, file), line);
  const found = declarationAt(join(SOURCE, blamed.file.replace(/^.*src\/sim\//, '')), blamed.line);
  return found.text === changed.text || new RegExp(`\\b${changed.name}\\b`).test(found.text);
}

export async function measure(): Promise<Figure[]> {
  for (const name of ['node_modules', 'tsconfig.json']) symlinkSync(join(root, name), join(folder, name));
  const mutations = mutationsIn(SOURCE);
  const counts = { changes: 0, frames: 0, plainFrames: 0, lines: 0, writes: 0, stacks: 0 };
  for (const index of shuffle(seedRandom(SEED), [...mutations.keys()])) {
    const mutation = mutations[index];
    cpSync(SOURCE, COPY, { recursive: true });
    writeFileSync(join(COPY, mutation.file), mutation.source);
    const goldens = Object.keys(readGoldens()).filter((name) => name.startsWith(mutation.file.split('/')[0]));
    const plain = check(...goldens.map((name) => join(GOLDEN_FOLDER, name))).find(
      ({ ok, kind }) => !ok && kind !== 'refused',
    );
    if (!plain) continue;
    const [found] = check(plain.file, '--against', join(SOURCE, 'games.ts'));
    const { firstBadFrame, stack = [], changedLines = [], message } = found;
    const frame = await firstDifferentFrame(plain.file, ++counts.changes);
    const isNearIt = (blamed) => blamed !== undefined && isNear(mutation, blamed);
    const isNamed = isNearIt(stack[0]) || isNearIt(changedLines[0]);
    counts.frames += Number(firstBadFrame === frame);
    counts.plainFrames += Number(plain.firstBadFrame === frame);
    counts.lines += Number(isNamed);
    counts.writes += Number(isNearIt(stack[0]));
    counts.stacks += Number(stack.some(isNearIt));
    if (!isNamed || firstBadFrame !== frame)
      console.error(`${mutation.file}:${mutation.line}, ${mutation.change}, frame ${frame}: ${message}`);
    if (counts.changes === CHANGES) break;
  }
  return [
    {
      key: 'againstExactFrames',
      value: counts.frames,
      target: { atLeast: CHANGES },
      beside: { name: 'plainCheck', value: counts.plainFrames },
      method: `Of ${CHANGES} seeded one-line changes that break a golden replay, those whose first different frame check --against names.`,
    },
    {
      key: 'againstNearLines',
      value: counts.lines,
      target: { atLeast: 24 },
      method:
        'Of the same, those whose message has a line in the changed function or constant, or in one that names it.',
    },
    {
      key: 'againstNearWrites',
      value: counts.writes,
      beside: { name: 'withItsCallers', value: counts.stacks },
      method: 'The same for the line of the write alone, without that of the change.',
    },
  ];
}
