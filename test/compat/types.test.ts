// Today's types against released/index.d.ts, which is the first release's, unchanged.
import ts from 'typescript';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compile, isHidden } from '../support/typescript.ts';

const [RELEASED, TODAY] = ['test/compat/released/index.d.ts', 'src/index.ts'];
const PROGRAM = 'test/compat/released/program.ts';
const { program, checker, sourceOf, exportsOf } = compile(
  RELEASED,
  TODAY,
  PROGRAM,
  'src/sim/toolkit/xor128.d.ts',
);

/** Every way into a type, each with what it ends on, such as `SessionView.phase: "lobby"`. */
function* pathsOf(type, path, above = []) {
  const within = (inner, step) => pathsOf(inner, path + step, [...above, type]);
  const declaration = type.symbol?.declarations?.[0];
  if (above.includes(type) || type.isTypeParameter()) return;
  if (type.isUnion()) {
    for (const member of type.types) {
      const tag = member.getProperty('kind');
      const tags = tag ? [checker.getTypeOfSymbol(tag)].flatMap((each) => each.types ?? each) : [undefined];
      for (const each of tags) yield* within(member, each ? `{${each.value}}` : '');
    }
  } else if (checker.isArrayLikeType(type) && type.getNumberIndexType()) {
    yield* within(type.getNumberIndexType(), '[]');
  } else if (!(type.flags & ts.TypeFlags.StructuredType)) {
    if (!(type.flags & ts.TypeFlags.Instantiable)) yield `${path}: ${checker.typeToString(type)}`;
  } else if (type.isClassOrInterface() && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
    yield `${path}: ${type.symbol.name}`;
  } else {
    for (const signature of type.getCallSignatures()) {
      for (const [i, each] of signature.parameters.entries()) {
        if (checker.isOptionalParameter(each.valueDeclaration)) yield `${path}(${i}): undefined`;
        yield* within(checker.getTypeOfSymbol(each), `(${i})`);
      }
      yield* within(signature.getReturnType(), '()');
    }
    for (const property of type.getProperties()) {
      const [source] = property.declarations ?? [];
      if (source && (isHidden(source) || source.getSourceFile().fileName.includes('/node_modules/')))
        continue;
      yield* within(checker.getTypeOfSymbol(property), `.${property.name}`);
    }
  }
}

function surfaceOf(file) {
  const paths = [...exportsOf(file)].flatMap(([name, symbol]) => {
    const isType = symbol.flags & ts.SymbolFlags.Type;
    return [
      name,
      ...pathsOf(isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol), name),
    ];
  });
  return new Set(paths);
}

const [released, today] = [RELEASED, TODAY].map(surfaceOf);

test('every export, public field, phase, event name and failure name is still there, with its type', () => {
  for (const path of ['SessionView.phase: "over"', 'SessionEvent{recovery}.path: "woke-up"']) {
    assert.ok(released.has(path), path);
  }
  assert.equal(
    [...released].filter((path) => !today.has(path)),
    [],
  );
});

test('no phase is new, and nothing that a program reads may newly be undefined', () => {
  const stems = new Set([...released].map((path) => path.split(': ')[0]));
  const isRead = (path) => !/^(\w+Options|Intent|Platform)|\(\d\)/.test(path);
  const gained = [...today].filter((path) => !released.has(path) && stems.has(path.split(': ')[0]));
  assert.equal(
    gained.filter((path) => /\.phase: |: (undefined|null)$/.test(path) && isRead(path)),
    [],
  );
});

test('a program written against the released types compiles', () => {
  const errors = program.getSemanticDiagnostics(sourceOf(PROGRAM));
  assert.equal(
    errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
    [],
  );
});

test.run();
