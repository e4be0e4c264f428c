/** For lists of one length: the first difference. */
export function compareNumbers(a: number[], b: number[]): number {
  return a.map((value, i) => value - b[i]).find((difference) => difference !== 0) ?? 0;
}
