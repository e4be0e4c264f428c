// Wraps every expression that can write to the state in a call to a Probe. It only ever inserts text.
import { parse } from 'acorn';
import type {
  AnyNode,
  AssignmentExpression,
  CallExpression,
  NewExpression,
  ObjectExpression,
  UpdateExpression,
} from 'acorn';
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
  method: 'after' | 'into' | 'stored' | 'storedEach' | 'mapper' | 'power';
  /** Arguments that follow the value and the site. */
  more: unknown[];
}

function wrap({ start, end }: AnyNode, method: Wrap['method'] = 'after', ...more: unknown[]): Wrap {
  return { start, end, method, more };
}

/** Has the probe remember what is written into, under the offset at which that expression ends. */
const into = (array: AnyNode): Wrap => wrap(array, 'into', array.end);

/** Whether it can be made an argument just by writing a call around it. */
const isWrappable = ({ type }: AnyNode): boolean =>
  !['Super', 'SpreadElement', 'SequenceExpression'].includes(type);

/** `>>> 0` says that the author wants the 32 bits, whatever their sign. */
const isUnsigned = (value: AnyNode): boolean => value.type === 'BinaryExpression' && value.operator === '>>>';

/** The `cells` of `cells[i]`. */
function arrayOf(target: AnyNode | null): AnyNode | undefined {
  const isElement = target?.type === 'MemberExpression' && target.computed && isWrappable(target.object);
  return isElement ? target.object : undefined;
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

/** The arguments of calls such as `cells.fill(value)` and `Int32Array.from(list, mapper)`. */
function wrapsOfArguments({ type, callee, arguments: given }: CallExpression | NewExpression): Wrap[] {
  const checked = (values: AnyNode[]): AnyNode[] =>
    values.filter((each) => isWrappable(each) && !isUnsigned(each));
  if (type === 'NewExpression') {
    const isInt32Array = callee.type === 'Identifier' && callee.name === 'Int32Array';
    return isInt32Array ? checked(given.slice(0, 1)).map((value) => wrap(value, 'stored')) : [];
  }
  if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return [];
  const { object, property } = callee;
  if (!isWrappable(object)) return [];
  const { name } = property;
  const storesFirst = name === 'fill' || name === 'set' || (name === 'from' && given.length === 1);
  const values = name === 'of' ? given : storesFirst ? given.slice(0, 1) : [];
  const mappers = name === 'map' ? given.slice(0, 1) : name === 'from' ? given.slice(1, 2) : [];
  const isUnsignedMapper = (each: AnyNode): boolean =>
    each.type === 'ArrowFunctionExpression' && isUnsigned(each.body);
  const wraps = [
    ...checked(values).map((value) => wrap(value, 'stored', object.end)),
    ...checked(mappers)
      .filter((each) => !isUnsignedMapper(each))
      .map((mapper) => wrap(mapper, 'mapper', object.end)),
  ];
  return wraps.length > 0 ? [into(object), ...wraps] : [];
}

function wrapsOfWrite(node: AssignmentExpression | UpdateExpression): Wrap[] {
  const isUpdate = node.type === 'UpdateExpression';
  const target = isUpdate ? node.argument : node.left;
  if (target.type === 'Identifier') return [];
  if (target.type === 'ArrayPattern') {
    const arrays = target.elements.map(arrayOf);
    const remembered = arrays.flatMap((array) => (array ? [into(array)] : []));
    return [
      ...remembered,
      wrap(
        node,
        'storedEach',
        arrays.map((array) => array?.end ?? -1),
      ),
    ];
  }
  const array = arrayOf(target);
  if (!array || (!isUpdate && isUnsigned(node.right))) return [wrap(node)];
  const step = isUpdate && !node.prefix ? Number(`${node.operator[0]}1`) : 0;
  return [into(array), wrap(node, 'stored', array.end, step)];
}

function propertiesOf({ properties }: ObjectExpression): Map<string, number> {
  return new Map(
    properties.flatMap((each) =>
      each.type === 'Property' && each.key.type === 'Identifier' ? [[each.key.name, each.start]] : [],
    ),
  );
}

/** Inner expressions first. */
function wrapsOf(node: AnyNode, ancestors: AnyNode[]): Wrap[] {
  switch (node.type) {
    case 'AssignmentExpression':
    case 'UpdateExpression':
      return wrapsOfWrite(node);
    case 'CallExpression':
    case 'NewExpression':
      return isInsideChain(ancestors) ? [] : [...wrapsOfArguments(node), wrap(node)];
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
      for (const { start, end, method, more } of wrapsOf(node, ancestors)) {
        const properties = node.type === 'ObjectExpression' ? propertiesOf(node) : undefined;
        const site = sites.push({ offset: start, end, properties }) - 1;
        opening.push([start, ` $probe.${method}(`]);
        closing.push([end, `, ${JSON.stringify([site, ...more]).slice(1, -1)})`]);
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
