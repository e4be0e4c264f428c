// One-line changes to the rules, found in the source, so that they follow it as it changes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

export interface Mutation {
  /** From the folder of the games. */
  file: string;
  line: number;
  change: string;
  source: string;
}

const SWAPS = {
  '+': '-',
  '-': '+',
  '<': '<=',
  '<=': '<',
  '>': '>=',
  '>=': '>',
  '===': '!==',
  '!==': '===',
  '&&': '||',
  '||': '&&',
  '+=': '-=',
  '-=': '+=',
};

export const parse = (path: string) =>
  ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);

/** A node to replace, and its new text: another operator, a number one higher, or a statement left out. */
function changeOf(node: ts.Node): [ts.Node, string] | undefined {
  if (ts.isBinaryExpression(node) && SWAPS[node.operatorToken.getText()]) {
    return [node.operatorToken, SWAPS[node.operatorToken.getText()]];
  }
  if (ts.isNumericLiteral(node)) return [node, `${Number(node.text) + 1}`];
  return ts.isExpressionStatement(node) && !node.getText().includes('\n') ? [node, ';'] : undefined;
}

/** Of every game's folder, apart from its computer player, on which no replay depends. */
export function mutationsIn(folder: string): Mutation[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /^(?!toolkit)[^/]+\/(?!bot)[^/]+\.ts$/.test(file))
    .sort();
  return files.flatMap((file) => {
    const tree = parse(join(folder, file));
    const mutations: Mutation[] = [];
    const visit = (node: ts.Node) => {
      if (ts.isTypeNode(node)) return;
      const [target, text] = changeOf(node) ?? [];
      if (target) {
        mutations.push({
          file,
          line: tree.getLineAndCharacterOfPosition(target.getStart()).line + 1,
          change: `${target.getText()} to ${text}`,
          source: tree.text.slice(0, target.getStart()) + text + tree.text.slice(target.end),
        });
      }
      node.forEachChild(visit);
    };
    visit(tree);
    return mutations;
  });
}

/** The function or constant at the top level of a file that has this line. */
export function declarationAt(path: string, line: number): { name: string; text: string } {
  const tree = parse(path);
  const statement = tree.statements.find(
    ({ end }) => tree.getLineAndCharacterOfPosition(end).line + 1 >= line,
  );
  const named = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
  return { name: named.name?.getText() ?? '', text: statement.getText() };
}
