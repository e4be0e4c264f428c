import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { program } from 'commander';
import { runScenarios, ScenarioError } from './runner.ts';

program
  .name('npm run scenarios --')
  .argument('[folder]', 'a folder of scenario files', fileURLToPath(new URL('cases', import.meta.url)))
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();

try {
  // npm runs scripts from the package's root, and says in INIT_CWD where the command was typed.
  const results = await runScenarios(resolve(process.env.INIT_CWD ?? '.', program.processedArgs[0]));
  const failures = results.filter(({ problems }) => problems.length > 0);
  for (const { file, name, problems } of failures)
    console.log([`FAIL ${file}: ${name}`, ...problems].join('\n  '));
  console.log(`${results.length - failures.length} passed, ${failures.length} failed`);
  process.exitCode = failures.length > 0 ? 1 : 0;
} catch (error) {
  if (!(error instanceof ScenarioError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
