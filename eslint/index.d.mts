/** The `rules` of an ESLint configuration for a game's files: no clock, chance, I/O or floating point. */
export const gameRules: Record<string, ['error', ...object[]]>;
