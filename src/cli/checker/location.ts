/** A place in the author's source. Lines and columns count from 1. */
export interface Location {
  /** From the working folder. */
  file: string;
  line: number;
  column: number;
  /** The function, where a stack names it. */
  name?: string;
}

export function formatLocation({ file, line, column }: Location): string {
  return `${file}:${line}:${column}`;
}

export function formatStack(stack: readonly Location[]): string[] {
  return stack.map(
    (each) => `  at ${each.name ? `${each.name} (${formatLocation(each)})` : formatLocation(each)}`,
  );
}
