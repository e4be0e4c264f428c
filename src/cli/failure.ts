export const EXIT_DIFFERENT = 1;
export const EXIT_BAD_INPUT = 2;

/** Ends a command. The message is one plain sentence: the cause and the next step. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode = EXIT_BAD_INPUT,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
