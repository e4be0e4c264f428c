/** A request that was turned down. Its message is one plain sentence for the player; any other error is a fault. */
export class RefusalError extends RangeError {}

export function demand(condition: unknown, reason: string): asserts condition {
  if (!condition) throw new RefusalError(reason);
}
