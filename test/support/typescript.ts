import { join } from 'node:path';
import ts from 'typescript';
import { root } from './command.ts';

/** These files under the project's compiler options, with `lockstep-arcade` standing for today's source. */
export function compile(...files: string[]) {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const paths = { 'lockstep-arcade': [join(root, 'src/index.ts')] };
  const program = ts.createProgram(
    files.map((file) => join(root, file)),
    { ...options, paths },
  );
  const checker = program.getTypeChecker();
  const sourceOf = (file: string) => program.getSourceFile(join(root, file));
  const resolve = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const exportsOf = (file: string) =>
    new Map(
      checker
        .getExportsOfModule(checker.getSymbolAtLocation(sourceOf(file)))
        .map((each) => [each.name, resolve(each)]),
    );
  return { program, checker, sourceOf, resolve, exportsOf };
}

export const isHidden = (declaration: ts.Declaration) =>
  Boolean(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier);
