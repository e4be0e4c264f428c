import type { Setup } from '../frame.ts';
import type { Cue, Game } from '../game.ts';
import type { Recording } from '../log.ts';
import type { PlainState } from '../state.ts';

/** One page load: `PERSON.LOAD`. The server derives PERSON from the tab's secret, so a reload keeps it. */
export type Address = string;

export function personOf(address: Address): string {
  return address.split('.')[0];
}

/** What every peer needs to begin the same match. */
export interface MatchPlan {
  /** A random uint32 that tells this match's packets from another's. */
  id: number;
  setup: Setup;
  /** The playing peers at frame 0, leader first. A founder may hold no seat. */
  founders: { address: Address; seats: number[] }[];
}

export interface MatchOptions {
  game: Game;
  plan: MatchPlan;
  self: Address;
  /** For a peer that is no founder: the players here who want a seat. With none, it only watches. */
  names: string[];
  nowMs: number;
  /** The wait before frame 1, which is also when the links are first measured. */
  countdownMs: number;
  /** The next input of this peer's nth seat. Called once for each seat and frame. */
  readInput: (localSeat: number) => number;
  /** A founder that is alone may begin from frames already played: "play from here". */
  recording?: Recording;
}

export interface Packet {
  to: Address;
  /** A `fast` packet may be lost or reordered. A `reliable` one is lost only with its link. */
  channel: 'fast' | 'reliable';
  bytes: Uint8Array;
}

export interface DesyncSide {
  peer: Address;
  hash: number;
  /** Null if the frame was too old for the peer to have kept its state. */
  state: PlainState | null;
}

export interface Desync {
  /** The first frame whose hashes differ. */
  frame: number;
  /** This peer, then the other. */
  sides: [DesyncSide, DesyncSide];
}

export type MatchEvent =
  /** A frame was confirmed and is due on screen. Frames that are only caught up on give no event. */
  | { kind: 'frame'; frame: number; hash: number; cues: readonly Cue[] }
  | { kind: 'desync'; desync: Desync }
  /** From now on the match ignores this peer; its link can be closed. */
  | { kind: 'abuse'; peer: Address }
  /** A recovery path ran. The simulator counts these, and the page announces a few. */
  | { kind: 'recovery'; path: RecoveryPath };

export const RECOVERY_PATHS = [
  'forwarded',
  'dropped-closed',
  'dropped-silent',
  'dropped-slow',
  'dropped-removed',
  'leader-replaced',
  'round-restarted',
  'decision-passed-on',
  'tail-filled',
  'joined-late',
  'seat-regained',
  'duplicate-seated',
  'woke-up',
  'merged',
  'started-over',
  'revived',
  'desync-repaired',
  'desync-ousted',
] as const;

export type RecoveryPath = (typeof RECOVERY_PATHS)[number];

export interface PeerStatus {
  address: Address;
  seats: number[];
  /** Round trip; undefined until measured. */
  pingMs: number | undefined;
  lossPercent: number;
  forwarded: boolean;
}

export interface MatchStatus {
  /** `joining` has caught up and waits for its seat. */
  role: 'playing' | 'catching-up' | 'joining' | 'watching';
  /** From 0 to 1 while catching up. */
  progress: number;
  /** Why a peer is not playing or watching as it wants to. */
  problem: 'no-source' | 'no-route' | 'diverged' | undefined;
  countdownMs: number;
  leader: Address | undefined;
  /** This peer's seats, in the order of `readInput`. */
  seats: number[];
  /** The other playing peers. */
  peers: PeerStatus[];
  /** Whose input has held the match up for long enough to say so. */
  waitingFor: Address[];
  delayMs: number;
  /** Frames confirmed over half a frame late. */
  stalls: number;
  desyncs: number;
}

/** What a screen reads of a match. */
export interface MatchView {
  readonly plan: MatchPlan;
  /** Replaced after a repair, and when a peer runs the log again from the seed. */
  readonly recording: Recording;
  /** It can turn false again, for a peer whose part of a split match had ended. */
  readonly ended: boolean;
  status(): MatchStatus;
  /** This peer's inputs that are sent but not confirmed: for each frame, one for each of its seats. */
  pendingInputs(): number[][];
  /** How far the last tick was from the confirmed frame toward the next, from 0 to 1. */
  frameFraction(): number;
}
