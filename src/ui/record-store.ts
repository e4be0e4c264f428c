import { createStore, delMany, entries, get, promisifyRequest, type UseStore } from 'idb-keyval';
import * as v from 'valibot';

/**
 * Records that the browser keeps in IndexedDB, each under its own key, so that tabs which write at once lose
 * nothing. No call rejects: what the browser will not keep is held in memory for this visit.
 */
export class RecordStore<T> {
  private readonly store: UseStore;
  private readonly unkept = new Map<string, T>();

  /** The version is part of the name, so a release with a new shape leaves an older one's records intact. */
  constructor(
    name: string,
    version: number,
    private readonly schema: v.GenericSchema<T>,
  ) {
    this.store = createStore(`lockstep-arcade.${name}.v${version}`, 'records');
  }

  /** Whether some records will be gone once the page is closed. */
  get isAtRisk(): boolean {
    return this.unkept.size > 0;
  }

  async put(records: Iterable<[key: string, record: T]>): Promise<void> {
    // Earlier failures are tried again, in case room has been made since.
    for (const [key, record] of records) this.unkept.set(key, record);
    const batch = [...this.unkept];
    await attempt(async () => {
      await this.store('readwrite', (store) => {
        for (const [key, record] of batch) store.put(record, key);
        // Left to itself, a transaction commits in a later task, which a closing tab may never run.
        store.transaction.commit();
        return promisifyRequest(store.transaction);
      });
      for (const [key, record] of batch) if (this.unkept.get(key) === record) this.unkept.delete(key);
    });
  }

  async get(key: string): Promise<T | undefined> {
    const record = this.unkept.get(key) ?? (await attempt(() => get(key, this.store)));
    return v.is(this.schema, record) ? record : undefined;
  }

  /** Reads afresh, so it sees other tabs' records. */
  async all(): Promise<Map<string, T>> {
    const kept = (await attempt(() => entries<string, T>(this.store))) ?? [];
    return new Map([...kept.filter(([, record]) => v.is(this.schema, record)), ...this.unkept]);
  }

  async remove(keys: string[]): Promise<void> {
    for (const key of keys) this.unkept.delete(key);
    await attempt(() => delMany(keys, this.store));
  }
}

async function attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch {
    return undefined;
  }
}
