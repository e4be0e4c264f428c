import type { BotLevel, Game, SettingValue } from '../game.ts';
import type { Recording } from '../log.ts';
import type { PeerId } from '../peer-id.ts';
import type { MatchEvent, MatchView } from '../match/types.ts';
import type { Evening, PastWinner } from '../lobby/evening.ts';
import type { ChatLine } from '../lobby/state.ts';
import type { Failure } from './problems.ts';

export interface MemberView {
  address: PeerId;
  name: string;
  ready: boolean;
  /** Round trip; undefined for this peer, and until measured. */
  pingMs: number | undefined;
}

export interface SeatView {
  /** Stable while the seat exists, across rematches too. */
  id: number;
  name: string;
  /** Undefined for a computer seat. */
  member: PeerId | undefined;
  bot: BotLevel | undefined;
  /** In this evening, whatever the game. */
  wins: number;
  /** Which of its device's sets of controls steers it, from 0. It never changes. */
  controls?: number;
  /** The position that its player chose. */
  colour?: number;
  sitsOut?: true;
  /** A computer that is only there because the game takes no fewer. */
  filler?: true;
}

export type { ChatLine, Failure };

export interface RoomView {
  game: Game;
  /** All of the game's settings except `seats`. */
  settings: Record<string, SettingValue>;
  leader: PeerId;
  members: MemberView[];
  /** The seats of the next match, in order. Computers fill up to the fewest that the game takes. */
  seats: SeatView[];
  /** Those who do not play the next match, in the order that they will. */
  queue: SeatView[];
  seatLimit: number;
  evening: Evening;
  /** Oldest first. */
  pastWinners: PastWinner[];
  /** For each seat of the match, the id of the room's seat that plays it. */
  matchSeatIds: number[];
  /** The match is paused, and the host is counting the players back in. */
  resuming: boolean;
  /**
   * `provisional` while this part of the room plays, or has finished, without others who may be playing on
   * elsewhere: when they meet, one result replaces both. Otherwise `final` once the match is over.
   */
  result: 'provisional' | 'final' | undefined;
  /** The host has sent no intent for a minute, so a guest with a seat may send `take-over`. */
  hostIdle: boolean;
  /** That guest becomes the host within ten seconds, unless the host sends an intent. */
  takeover: { by: PeerId } | undefined;
  locked: boolean;
  chat: ChatLine[];
}

/** Everything that a page or a headless player shows. Replaced, never changed in place. */
export interface SessionView {
  /** `closed` is final, and `problem` says why. */
  phase: 'connecting' | 'lobby' | 'playing' | 'over' | 'closed';
  self: PeerId;
  /** Eight characters, without the hyphen. */
  code: string;
  /** Play goes on while this is `offline`, but nobody new can join. */
  signaling: 'connecting' | 'online' | 'offline';
  /** Undefined while connecting. */
  room: RoomView | undefined;
  /** One plain sentence: the cause and the next step. It can come and go while the session lasts. */
  problem: string | undefined;
  /** What closed the session, unless `close` did. */
  failure: Failure | undefined;
  /** Where other devices reach the server, if this one runs it. */
  lanOrigin: string | undefined;
  /** The page's address for invite links, if the server was given one. */
  publicUrl: string | undefined;
  /** What the session is waiting for, and will get over by itself. */
  waiting: 'host' | 'reconnecting' | undefined;
}

export type Intent =
  | { kind: 'rename'; name: string }
  | { kind: 'ready'; ready: boolean }
  | { kind: 'chat'; text: string }
  /** Another player at this device; with `bot`, a computer seat, which only the leader may add. */
  | { kind: 'add-seat'; name?: string; bot?: BotLevel }
  | { kind: 'change-seat'; id: number; name?: string; bot?: BotLevel }
  | { kind: 'remove-seat'; id: number }
  | { kind: 'sit-out'; id: number; out: boolean }
  /** Trades places with the seat at position `colour`. */
  | { kind: 'choose-colour'; id: number; colour: number }
  | { kind: 'take-over' }
  /** Changes nothing, but shows that a person is there. */
  | { kind: 'active' }
  /** This and the rest are the leader's alone. */
  | { kind: 'choose-game'; game: string; rules?: number; settings?: Record<string, unknown> }
  | { kind: 'change-settings'; settings: Record<string, unknown> }
  /** From the lobby, or from the result as a rematch. */
  | { kind: 'start' }
  | { kind: 'back-to-lobby' }
  | { kind: 'pause'; paused: boolean }
  /** Sets `RoomView.resuming`. The match stays paused until `pause` says otherwise. */
  | { kind: 'count-in'; counting: boolean }
  /** Ends the match early, with the result as it stands. */
  | { kind: 'end-match' }
  /** `endedAt` is in milliseconds since 1970. */
  | { kind: 'end-evening'; endedAt: number }
  | { kind: 'remove-member'; address: PeerId }
  | { kind: 'lock'; locked: boolean };

export type SessionEvent =
  | { kind: 'view'; view: SessionView }
  /** An intent was turned down; `reason` is one plain sentence. */
  | { kind: 'refused'; reason: string }
  | MatchEvent;

export interface Session {
  readonly view: SessionView;
  /** Set in the phases `playing` and `over`. */
  readonly match: MatchView | undefined;
  send(intent: Intent): void;
  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: SessionEvent) => void): () => void;
  /** Starts a match on this device alone, from the end of `recording`, in `seat` against the computer. */
  playFrom(recording: Recording, seat: number): void;
  /** Takes up the match `id` again after a reload, paused, with the seats that this person had in it. */
  resume(recording: Recording, id: number): void;
  /** The computer covers for a hidden page. Alone in the room, it pauses until it is resumed or someone joins. */
  setHidden(hidden: boolean): void;
  /** Says goodbye, so that the computer takes this peer's seats at once. */
  close(): void;
}
