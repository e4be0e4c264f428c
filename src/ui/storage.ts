import * as v from 'valibot';

/** One value that the browser keeps. Storage may be barred, full or hold anything, so neither call throws. */
export interface Stored<T> {
  /** The `localStorage` key, for telling which `storage` events concern this value. */
  key: string;
  /** Undefined if nothing that fits the schema is kept. Reads afresh, so it sees other tabs' writes. */
  read(): T | undefined;
  /** False if the browser would not keep it. */
  write(value: T): boolean;
}

/** The version is part of the key, so a release with a new shape leaves an older one's value intact. */
export function stored<T>(
  name: string,
  version: number,
  schema: v.GenericSchema<unknown, T>,
  area: 'localStorage' | 'sessionStorage' = 'localStorage',
): Stored<T> {
  const key = `lockstep-arcade.${name}.v${version}`;
  return {
    key,
    read() {
      try {
        return v.parse(schema, JSON.parse(window[area].getItem(key) ?? ''));
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}
