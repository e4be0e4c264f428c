/** The engine has broken one of its own rules. No peer, file or player can cause this. */
export class InvariantError extends Error {}

export function invariant(condition: unknown, rule: string): asserts condition {
  if (!condition) throw new InvariantError(`Broken invariant: ${rule}`);
}
