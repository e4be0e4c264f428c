// A hidden tab's timers slow to one a second or less. A worker's do not.
const TICK_MS = 4;

// One answer to each request, so that ticks never pile up behind a busy page.
addEventListener('message', () => setTimeout(() => postMessage(0), TICK_MS));
