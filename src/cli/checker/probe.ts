import { calls, inexact, type Hazard } from './hazards.ts';

/** A hazard, at the first time that one expression met it. */
export interface Finding extends Hazard {
  site: number;
  /** Made there, for its stack. */
  error: Error;
}

/** A fraction is cut off in the same way everywhere, which many games rely on. */
const fitsInt32 = (value: unknown): boolean => Number(value) > -0x80000001 && Number(value) < 0x80000000;

/** What an instrumented module calls. Each method gives back the value of the expression that it wraps. */
export class Probe {
  /** For the caller to take away. */
  findings: Finding[] = [];
  /** Called after every expression that may have written something. */
  onWrite: ((value: unknown, site: number) => void) | undefined;
  private readonly reported = new Set<number>();

  after<T>(value: T, site: number): T {
    if (calls.last !== undefined) {
      this.note(calls.last, site);
      calls.last = undefined;
    }
    this.onWrite?.(value, site);
    return value;
  }

  /** An assignment's value is what it was given, not what the array made of it. `step` is 1 for `x++`. */
  stored<T>(value: T, site: number, target: unknown, step = 0): T {
    const isPlain = typeof value === 'number' && ((value + step) | 0) === value + step;
    if (!isPlain && (target instanceof Int32Array || target === Int32Array)) {
      this.checkStored(step === 0 ? value : Number(value) + step, site);
    }
    return this.after(value, site);
  }

  power<T>(value: T, site: number): T {
    if (typeof value === 'number' && !Number.isSafeInteger(value)) this.note(inexact('**'), site);
    return value;
  }

  private checkStored(value: unknown, site: number): void {
    const values = Array.isArray(value) ? value : typeof value === 'object' ? [] : [value];
    for (const each of values.filter((each) => !fitsInt32(each))) {
      const text = `the game writes ${each} into an Int32Array, which keeps ${Number(each) | 0}`;
      this.note({ kind: 'overflow', text }, site);
    }
  }

  private note(hazard: Hazard, site: number): void {
    if (this.reported.has(site)) return;
    this.reported.add(site);
    this.findings.push({ ...hazard, site, error: new Error() });
  }
}
