import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { games } from '../../src/sim/games.ts';

export interface Result {
  file: string;
  name: string;
  /** Empty if the case passed. */
  problems: string[];
}

/** A folder or file from which no cases can be read. */
export class ScenarioError extends Error {}

const ids = [...new Set(games.map((game) => game.id))];

const caseSchema = v.looseObject(
  {
    name: v.string('should be text'),
    game: v.picklist(ids, `should be ${ids.join(' or ')}`),
    steps: v.array(v.unknown(), 'should be a list'),
    expect: v.pipe(
      v.record(v.string(), v.unknown(), 'should be an object'),
      v.minEntries(1, 'should name at least one value'),
    ),
  },
  'is missing',
);

function readCases(path: string): unknown[] {
  let cases;
  try {
    // TextDecoder drops the byte order mark that some editors write.
    cases = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new ScenarioError(
      `${path} cannot be read as JSON (${error.message.split('\n')[0]}); fix or remove it.`,
    );
  }
  if (!Array.isArray(cases))
    throw new ScenarioError(`${path} is not a list of cases; put its cases inside [ ].`);
  return cases;
}

async function problemsOf(given: unknown): Promise<string[]> {
  const parsed = v.safeParse(caseSchema, given);
  if (!parsed.success)
    return parsed.issues.map((issue) => `${v.getDotPath(issue) ?? 'the case'} ${issue.message}`);
  const scenario = parsed.output;
  const { play } = await import(`./${scenario.game}.ts`);
  try {
    const actual = play(scenario);
    return Object.entries(scenario.expect)
      .filter(([key, value]) => !isDeepStrictEqual(actual[key], value))
      .map(([key, value]) => `${key}: expected ${JSON.stringify(value)}, got ${JSON.stringify(actual[key])}`);
  } catch (error) {
    return [`cannot be played: ${error.message}`];
  }
}

/** Plays every case of every `.json` file in the folder, each through the adapter named after its game. */
export async function runScenarios(folder: string): Promise<Result[]> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ScenarioError(`There is no folder ${folder}; name one that holds scenario files.`);
  }
  const files = readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name));
  const results: Result[] = [];
  for (const file of files.sort()) {
    for (const [index, scenario] of readCases(join(folder, file)).entries()) {
      results.push({
        file,
        name: scenario?.name ?? `case ${index + 1}`,
        problems: await problemsOf(scenario),
      });
    }
  }
  if (results.length === 0) {
    throw new ScenarioError(`${folder} holds no scenarios; name a folder with .json files of cases.`);
  }
  return results;
}
