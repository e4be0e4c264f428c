/** So that one array gone wrong does not push the other fields off the screen. */
const MOST_OF_A_FIELD = 8;
/** A state has a few dozen fields, but a file can claim any number. */
const MOST_FIELDS = 40;
const LONGEST_NAME = 80;

export interface Abridged<T> {
  differences: T[];
  total: number;
  /** How many were left out, each with the rest of a phrase such as "and 12 more in cells". */
  omitted: [count: number, where: string][];
}

/** The first few differences of each field. It holds no more than those, however many there are. */
export function abridge<T extends { field: string }>(
  all: Iterable<T>,
  mostOfAField = MOST_OF_A_FIELD,
): Abridged<T> {
  const shorten = (name: string): string =>
    name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name;
  const differences: T[] = [];
  const counts = new Map<string, number>();
  let [total, inOtherFields] = [0, 0];
  for (const difference of all) {
    total++;
    const [name] = difference.field.slice(0, LONGEST_NAME + 1).split('[', 1);
    const count = (counts.get(name) ?? 0) + 1;
    if (count === 1 && counts.size === MOST_FIELDS) inOtherFields++;
    else counts.set(name, count);
    if (counts.has(name) && count <= mostOfAField)
      differences.push({ ...difference, field: shorten(difference.field) });
  }
  const omitted = [...counts].map(([name, count]): [number, string] => [count - mostOfAField, shorten(name)]);
  omitted.push([inOtherFields, 'other fields']);
  return { differences, total, omitted: omitted.filter(([count]) => count > 0) };
}
