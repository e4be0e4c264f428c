// Wraps every expression that can write to the state in a call to a Probe. It only ever inserts text.
import { parse, type AnyNode, type CallExpression, type NewExpression, type ObjectExpression } from 'acorn';
import { fullAncestor } from 'acorn-walk';

/** A wrapped expression, by its offset in the code as it was given. */
export interface Site {
  offset: number;
  end: number;
  /** For an object literal, the offset of each property. */
  properties?: Map<string, number>;
}

export interface Instrumented {
  /** Also takes `$probe`. */
  code: string;
  sites: Site[];
  /** Where an offset of `code` was before. */
  originalOffset(offset: number): number;
}

interface Wrap {
  start: number;
  end: number;
  method: 'after' | 'stored' | 'power';
  /** Arguments that follow the value and the site. */
  more: string;
}

/** Whether reading the expression a second time does nothing and gives the same value. */
function isRepeatable(node: AnyNode): boolean {
  if (node.type === 'MemberExpression') return isRepeatable(node.object) && isRepeatable(node.property);
  if (node.type === 'BinaryExpression') return isRepeatable(node.left) && isRepeatable(node.right);
  return ['Identifier', 'PrivateIdentifier', 'Literal', 'ThisExpression'].includes(node.type);
}

/** Parentheses around a link of `a?.b().c` would end its short circuit. */
function isInsideChain(ancestors: AnyNode[]): boolean {
  for (let i = ancestors.length - 1; i > 0; i--) {
    const [parent, child] = [ancestors[i - 1], ancestors[i]];
    if (parent.type === 'ChainExpression') return true;
    const link = parent.type === 'MemberExpression' ? parent.object : (parent as CallExpression).callee;
    if (link !== child) return false;
  }
  return false;
}

/** What a call such as `cells.fill(value)` stores, and the expression for where. */
function storedBy({ type, callee, arguments: given }: CallExpression | NewExpression): [AnyNode[], AnyNode] {
  if (type === 'NewExpression') {
    return [callee.type === 'Identifier' && callee.name === 'Int32Array' ? given.slice(0, 1) : [], callee];
  }
  if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return [[], callee];
  const { name } = callee.property;
  const storesFirst = name === 'fill' || name === 'set' || (name === 'from' && given.length === 1);
  return [name === 'of' ? given : storesFirst ? given.slice(0, 1) : [], callee.object];
}

function propertiesOf({ properties }: ObjectExpression): Map<string, number> {
  return new Map(
    properties.flatMap((each) =>
      each.type === 'Property' && each.key.type === 'Identifier' ? [[each.key.name, each.start]] : [],
    ),
  );
}

function wrapsOf(node: AnyNode, ancestors: AnyNode[], code: string): Wrap[] {
  const wrap = ({ start, end }: AnyNode, method: Wrap['method'] = 'after', more = ''): Wrap => ({
    start,
    end,
    method,
    more,
  });
  // `>>> 0` says that the author wants the 32 bits, whatever their sign.
  const isStored = (value: AnyNode): boolean =>
    value.type !== 'SpreadElement' && !(value.type === 'BinaryExpression' && value.operator === '>>>');
  const into = (target: AnyNode): string => `, ${code.slice(target.start, target.end).replaceAll('\n', ' ')}`;
  switch (node.type) {
    case 'AssignmentExpression':
    case 'UpdateExpression': {
      const isUpdate = node.type === 'UpdateExpression';
      const target = isUpdate ? node.argument : node.left;
      if (target.type === 'Identifier') return [];
      const isElement = target.type === 'MemberExpression' && target.computed && isRepeatable(target.object);
      if (!isElement || !(isUpdate || isStored(node.right))) return [wrap(node)];
      const step = isUpdate && !node.prefix ? `, ${node.operator[0]}1` : '';
      return [wrap(node, 'stored', into(target.object) + step)];
    }
    case 'CallExpression':
    case 'NewExpression': {
      if (isInsideChain(ancestors)) return [];
      const [values, target] = storedBy(node);
      const stored = isRepeatable(target) ? values.filter(isStored) : [];
      return [...stored.map((value) => wrap(value, 'stored', into(target))), wrap(node)];
    }
    case 'ChainExpression':
      return node.expression.type === 'CallExpression' ? [wrap(node)] : [];
    case 'BinaryExpression':
      return node.operator === '**' ? [wrap(node, 'power')] : [];
    case 'ObjectExpression':
      return [wrap(node)];
    default:
      return [];
  }
}

export function instrument(code: string): Instrumented {
  const sites: Site[] = [];
  const opening: [offset: number, text: string][] = [];
  const closing: typeof opening = [];
  // The walk meets inner expressions first, so they close first and open last.
  fullAncestor(
    parse(code, { ecmaVersion: 'latest', allowReturnOutsideFunction: true }),
    (node, _, ancestors) => {
      for (const { start, end, method, more } of wrapsOf(node, ancestors, code)) {
        const properties = node.type === 'ObjectExpression' ? propertiesOf(node) : undefined;
        const site = sites.push({ offset: start, end, properties }) - 1;
        opening.push([start, ` $probe.${method}(`]);
        closing.push([end, `, ${site}${more})`]);
      }
    },
  );
  const insertions = [...closing, ...opening.reverse()].sort(([a], [b]) => a - b);
  const pieces = insertions.map(([offset, text], i) => code.slice(insertions[i - 1]?.[0], offset) + text);
  return {
    code: pieces.join('') + code.slice(insertions.at(-1)?.[0]),
    sites,
    originalOffset(offset) {
      for (const [at, text] of insertions) {
        if (offset <= at) break;
        offset = Math.max(at, offset - text.length);
      }
      return offset;
    },
  };
}
