/** Defines the evening's elements. Without them the game goes on, so a failure is not worth a notice. */
export function loadEvening(): void {
  import('./evening.ts').catch(() => {});
}
