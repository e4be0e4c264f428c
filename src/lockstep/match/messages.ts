import * as v from 'valibot';
import { int32Schema as int32, listSchema, logEventSchema, nameSchema } from '../frame.ts';
import { MAX_PLAYING_PEERS, MAX_SEATS } from '../limits.ts';
import { frameSchema as frame, inputSchema, tailSchema, uint32Schema as uint32 } from './schedule.ts';

/** Keeps a chunk of the log small enough not to hold up inputs on its link. */
export const CHUNK_FRAMES = 120;

export const MAX_COMPARED_HASHES = 900;

const streamIds = listSchema(uint32, MAX_PLAYING_PEERS);

export const matchMessageSchema = v.variant('kind', [
  // The round, between the leader and the members.
  v.object({
    kind: v.literal('status'),
    epoch: uint32,
    /** Streams whose input is long overdue at the sender, and those that are late all the time. */
    overdue: streamIds,
    slow: streamIds,
    /** `round` is for a peer that has answered a proposal, and seen no decision. */
    wants: v.optional(v.picklist(['join', 'quit', 'round'])),
  }),
  v.object({
    kind: v.literal('propose'),
    epoch: uint32,
    round: uint32,
    end: streamIds,
    /** Whether something is to begin on a frame that nobody has confirmed: a stream, or a pause. */
    holds: v.boolean(),
  }),
  v.object({
    kind: v.literal('answer'),
    round: uint32,
    confirmed: frame,
    holdFrame: frame,
    /** One for each stream that the sender has fenced. */
    tails: listSchema(v.object({ stream: uint32, ...tailSchema.entries }), MAX_PLAYING_PEERS),
  }),

  // Between a follower and its source.
  v.object({
    kind: v.literal('follow'),
    serial: uint32,
    /** Frames from which the sender can go on, the latest first, each with its log's digest there. */
    from: listSchema(v.tuple([frame, int32]), 2),
  }),
  v.object({
    kind: v.literal('frames'),
    serial: uint32,
    epoch: uint32,
    /** The frame before the first one here. */
    after: frame,
    inputs: listSchema(listSchema(inputSchema, MAX_SEATS), CHUNK_FRAMES),
    events: listSchema(v.tuple([frame, listSchema(logEventSchema, MAX_SEATS + 1)]), CHUNK_FRAMES),
    /** At the last frame here. */
    hash: int32,
    digest: int32,
    /** The sender's confirmed frame. */
    head: frame,
  }),
  /** The sender has no log to serve just now. */
  v.object({ kind: v.literal('unable'), serial: uint32 }),
  /** The log did not give the source's hashes. */
  v.object({ kind: v.literal('mismatch') }),

  // Between active peers whose hashes differ.
  v.object({ kind: v.literal('hashes'), firstFrame: frame, hashes: listSchema(int32, MAX_COMPARED_HASHES) }),
  v.object({
    kind: v.literal('state'),
    frame,
    hash: int32,
    state: v.nullable(v.record(nameSchema, v.union([int32, v.array(int32)]))),
    isReply: v.boolean(),
  }),
]);

export type MatchMessage = v.InferOutput<typeof matchMessageSchema>;
export type Message<Kind> = Extract<MatchMessage, { kind: Kind }>;
