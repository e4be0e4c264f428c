import { findKey, keySets } from './key-sets.ts';
import type { Steering } from './steering.ts';

const PAUSE_KEY = 'KeyP';

/** Steers by the keyboard until `signal` aborts. */
export function listenToKeyboard(steering: Steering, onPause: () => void, signal: AbortSignal): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const within = (selector: string): boolean =>
      event.composedPath().some((node) => node instanceof Element && node.matches(selector));
    if (event.ctrlKey || event.metaKey || event.altKey || within('input, select, dialog')) return;
    const key = findKey(keySets.value, event.code);
    if (key || (event.code === 'Space' && !within('button, summary'))) event.preventDefault();
    if (event.repeat) return;
    if (key) steering.hold(event.code, key.player, key.direction);
    else if (event.code === PAUSE_KEY) onPause();
  };
  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', ({ code }) => steering.release(code), { signal });
  // A key that is let go in another window sends no keyup here.
  addEventListener('blur', () => steering.reset(), { signal });
}
