export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** "Ann, Bo and Cy". */
export function listNames(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}
