/** A longer gap between two readings was a freeze of this device, and says nothing about the others. */
const LONGEST_STEP_MS = 100;

/** Milliseconds from 0 that count only while this peer runs, so that waking up sets off no time-out. */
export function awakeClock(now: () => number): () => number {
  let lastMs = now();
  let awakeMs = 0;
  return () => {
    const nowMs = now();
    awakeMs += Math.min(nowMs - lastMs, LONGEST_STEP_MS);
    lastMs = nowMs;
    return awakeMs;
  };
}
