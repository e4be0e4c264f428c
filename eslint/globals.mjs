const CLOCKS = ['Date', 'performance'];
const TIMERS = ['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask', 'requestAnimationFrame'];
const HOST = ['window', 'document', 'navigator', 'globalThis', 'process'];
const SERVICES = ['crypto', 'fetch', 'WebSocket', 'localStorage'];

/** Whatever reads a clock, chance or the world outside. */
export const ioGlobals = [...CLOCKS, ...TIMERS, ...HOST, ...SERVICES];
