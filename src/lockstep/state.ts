import type { State } from './game.ts';
import { hashText, hashWords, mix } from './hash.ts';

/** A game put something other than an int32 or an Int32Array into its state. */
export class StateError extends TypeError {
  constructor(
    readonly field: string,
    value: unknown,
  ) {
    super(`the state field "${field}" holds ${String(value).slice(0, 40)}, which is not an int32`);
  }
}

const nameHashes = new Map<string, number>();

function hashName(name: string): number {
  let hash = nameHashes.get(name);
  if (hash === undefined) nameHashes.set(name, (hash = hashText(name)));
  return hash;
}

/** Fields are summed, so the order in which a game declares them does not matter. */
export function hashState(state: State): number {
  let sum = 0;
  for (const name in state) {
    const value = state[name];
    if (typeof value === 'number' ? (value | 0) !== value : !(value instanceof Int32Array)) {
      throw new StateError(name, value);
    }
    const content = typeof value === 'number' ? value : hashWords(value);
    sum = (sum + mix(mix(hashName(name), content), 0)) | 0;
  }
  return sum;
}

/** A deep copy. `spare` is an earlier copy whose arrays are reused, for callers that copy on every frame. */
export function copyState<S extends State>(state: S, spare?: S): S {
  const copy: State = spare ?? { ...state };
  for (const name in state) {
    const value: number | Int32Array = state[name];
    const old = spare?.[name];
    if (typeof value === 'number') copy[name] = value;
    else if (old instanceof Int32Array && old.length === value.length) old.set(value);
    else copy[name] = value.slice();
  }
  return copy as S;
}

/** A state as JSON holds it. It is only ever shown and compared, never run. */
export type PlainState = Record<string, number | number[]>;

export function toPlainState(state: State): PlainState {
  return Object.fromEntries(
    Object.entries(state).map(([name, value]) => [name, typeof value === 'number' ? value : [...value]]),
  );
}

export interface FieldDifference {
  /** `score` or `cells[17]`. */
  field: string;
  /** Undefined on the side that lacks the field or the index. */
  a: number | undefined;
  b: number | undefined;
}

/** One at a time, since two large states can differ in millions of places. */
export function* eachDifference(a: State | PlainState, b: State | PlainState): Generator<FieldDifference> {
  for (const name of new Set([...Object.keys(a), ...Object.keys(b)].sort())) {
    const [left, right] = [a, b].map((side): ArrayLike<number> => {
      if (!Object.hasOwn(side, name)) return [];
      const value = side[name];
      return typeof value === 'number' ? [value] : value;
    });
    const indexed = typeof a[name] === 'object' || typeof b[name] === 'object';
    for (let i = 0; i < Math.max(left.length, right.length); i++) {
      if (left[i] === right[i]) continue;
      yield { field: indexed ? `${name}[${i}]` : name, a: left[i], b: right[i] };
    }
  }
}

export function compareStates(a: State | PlainState, b: State | PlainState): FieldDifference[] {
  return [...eachDifference(a, b)];
}
