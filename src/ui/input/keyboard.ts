import { findKey, keySets } from './key-sets.ts';
import type { Steering } from './steering.ts';

/** Where a key press belongs to something other than the game. */
const TAKES_KEYS = 'input:not([readonly]), select, dialog';

function isWithin(event: Event, selector: string): boolean {
  return event.composedPath().some((node) => node instanceof Element && node.matches(selector));
}

export function isForGame(event: KeyboardEvent): boolean {
  return !(event.ctrlKey || event.metaKey || event.altKey || isWithin(event, TAKES_KEYS));
}

/** The key marked P, wherever it lies. On a keyboard without Latin letters, the one in its usual place. */
export function isPauseKey({ key, code }: KeyboardEvent): boolean {
  return /^p$/i.test(key) || code === 'Escape' || (code === 'KeyP' && /^(?![a-z])\p{L}$/iu.test(key));
}

/** Steers by the keyboard until `signal` aborts. */
export function listenToKeyboard(steering: Steering, onPause: () => void, signal: AbortSignal): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    // While Command is down, macOS sends no keyup for the other keys.
    if (event.metaKey) steering.reset();
    if (!isForGame(event)) return;
    const key = findKey(keySets.value, event.code);
    if (key || (event.code === 'Space' && !isWithin(event, 'button, summary'))) event.preventDefault();
    // A repeat is no new press, but tells of a key that has been down since before the match.
    if (key) steering.hold(event.code, key.player, key.direction);
    else if (isPauseKey(event) && !event.repeat) onPause();
  };
  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', ({ code }) => steering.release(code), { signal });
  // A key that is let go in another window, or over a context menu, sends no keyup here.
  addEventListener('blur', () => steering.reset(), { signal });
  addEventListener('contextmenu', ({ button }) => button === 2 && steering.reset(), { signal });
}
