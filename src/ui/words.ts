import { keyed } from 'lit/directives/keyed.js';

/**
 * For a message that changes and is worth translating. A browser's translation takes the text node out of the page,
 * so an update in place would not show. Other live text is marked `translate="no"`.
 */
export function translatable(text: string | undefined): unknown {
  return keyed(text, text);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** "Ann, Bo and Cy". */
export function listNames(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}
