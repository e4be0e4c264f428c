// Standard functions whose results can differ between peers. Each is made to leave word of its call.

export interface Hazard {
  /** Chance is always a fault. The rest may be harmless, and are warnings. */
  kind: 'chance' | 'clock' | 'inexact' | 'overflow';
  /** The end of a sentence that begins with the frame. */
  text: string;
}

/** Those that ECMAScript leaves to each engine to approximate. */
const INEXACT = [
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'atan2',
  'sinh',
  'cosh',
  'tanh',
  'asinh',
  'acosh',
].concat(['atanh', 'exp', 'expm1', 'log', 'log1p', 'log2', 'log10', 'pow', 'cbrt', 'hypot']);

/** The last call, until the Probe of the expression that made it takes it. */
export const calls: { last?: Hazard } = {};

export function inexact(name: string): Hazard {
  return {
    kind: 'inexact',
    text: `the game uses ${name}, whose last digits differ between JavaScript engines`,
  };
}

function chance(name: string): Hazard {
  return { kind: 'chance', text: `the game calls ${name}, which gives each peer another number` };
}

function clock(name: string): Hazard {
  return { kind: 'clock', text: `the game reads the clock with ${name}, which differs between peers` };
}

function watch(owner: object, name: string, hazard: Hazard): void {
  const proxy = new Proxy(Reflect.get(owner, name), {
    apply(target, self, given) {
      calls.last = hazard;
      return Reflect.apply(target, self, given);
    },
    construct(target, given, made) {
      // A date made from numbers reads no clock.
      if (given.length === 0) calls.last = hazard;
      return Reflect.construct(target, given, made);
    },
  });
  Reflect.set(owner, name, proxy);
}

/** For the rest of the process. Call it before any game loads, as a module may keep these functions. */
export function watchHazards(): void {
  watch(Math, 'random', chance('Math.random'));
  for (const name of ['getRandomValues', 'randomUUID']) watch(crypto, name, chance(`crypto.${name}`));
  for (const name of INEXACT) watch(Math, name, inexact(`Math.${name}`));
  watch(Date, 'now', clock('Date.now'));
  watch(globalThis, 'Date', clock('Date'));
  watch(performance, 'now', clock('performance.now'));
  watch(process.hrtime, 'bigint', clock('process.hrtime'));
  for (const name of ['hrtime', 'uptime']) watch(process, name, clock(`process.${name}`));
}
