export const FRAMES_PER_SECOND = 30;
export const FRAME_MS = 1000 / FRAMES_PER_SECOND;

export const MAX_SEATS = 16;
export const MAX_PLAYING_PEERS = 16;
export const MAX_SPECTATORS = 32;

/** One seat for each set of keys. */
export const MAX_SEATS_PER_PEER = 4;
export const INPUT_BITS = 7;
export const MAX_INPUT = (1 << INPUT_BITS) - 1;

/** Six hours. A match stops there, so every replay that can be made can also be opened. */
export const MAX_FRAMES = 6 * 3600 * FRAMES_PER_SECOND;

/** In UTF-16 code units: room for a full name in most scripts, and for a few long emoji. */
export const MAX_NAME_LENGTH = 64;
