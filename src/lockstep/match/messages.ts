import * as v from 'valibot';
import { integerSchema, listSchema, logEventSchema, nameSchema, seatHolderSchema } from '../frame.ts';
import {
  MAX_FRAMES,
  MAX_INPUT,
  MAX_NAME_LENGTH,
  MAX_PLAYING_PEERS,
  MAX_SEATS,
  MAX_SEATS_PER_PEER,
} from '../limits.ts';
import { Malformed } from './bytes.ts';
import { MAX_ENTRY } from './entry.ts';

/** Keeps a piece of the log under 16 KiB, even with every seat taken. */
export const CHUNK_FRAMES = 120;

/** How much of a dropped stream an answer carries. Survivors differ by at most twice the longest lead. */
export const TAIL_FRAMES = 128;

export const MAX_COMPARED_HASHES = 900;

/** Far above what a view holds: streams and seat changes leave it once everyone has passed them. */
const MAX_VIEW_ITEMS = 512;

const int32 = integerSchema(-(2 ** 31), 2 ** 31 - 1);
const count = integerSchema(0, 2 ** 31 - 1);
const frame = integerSchema(0, 2 * MAX_FRAMES);
const seat = integerSchema(0, MAX_SEATS - 1);
const address = v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH));
const addresses = listSchema(address, MAX_PLAYING_PEERS);
const streamIds = listSchema(count, MAX_PLAYING_PEERS);

/** The last entries of a stream. */
const tailEntries = { lastFrame: frame, entries: listSchema(integerSchema(0, MAX_ENTRY), TAIL_FRAMES) };
const tails = listSchema(v.object({ stream: count, ...tailEntries }), MAX_PLAYING_PEERS);

const joiner = { address, ticket: count, names: listSchema(nameSchema, MAX_SEATS_PER_PEER) };

const streamSchema = v.object({
  /** Lower is more senior. */
  id: count,
  address,
  /** Counts this address's attempts to join, so that an earlier stay's packets are told apart. */
  ticket: count,
  seats: listSchema(seat, MAX_SEATS_PER_PEER),
  firstFrame: integerSchema(1, 2 * MAX_FRAMES),
  end: v.exactOptional(v.object(tailEntries)),
});

const viewSchema = v.object({
  number: count,
  id: int32,
  /** In order of seniority. An ended stream stays until every member has confirmed its last frame. */
  streams: listSchema(streamSchema, MAX_VIEW_ITEMS),
  /** The seats as they will be once every change has applied. */
  holders: listSchema(seatHolderSchema, MAX_SEATS),
  changes: listSchema(v.object({ frame, seat, holder: seatHolderSchema }), MAX_VIEW_ITEMS),
});

const decisionSchema = v.object({
  kind: v.literal('decision'),
  viewId: int32,
  proposer: count,
  ended: tails,
  joiner: v.exactOptional(v.object({ ...joiner, firstFrame: frame })),
  /** Every survivor has confirmed this frame. */
  floor: frame,
});

const joinSchema = v.object({
  kind: v.literal('join'),
  /** A request holds for one view, so that no two decisions can use the same ticket. */
  viewId: int32,
  ...joiner,
  reaches: addresses,
});

/** Between the members of one view; these may be forwarded. */
const memberMessageSchema = v.variant('kind', [
  v.object({
    kind: v.literal('propose'),
    viewId: int32,
    attempt: count,
    leftOut: streamIds,
    admits: v.boolean(),
  }),
  v.object({
    kind: v.literal('answer'),
    viewId: int32,
    attempt: count,
    confirmed: frame,
    holdFrame: frame,
    /** One for each stream that the sender has stopped accepting. */
    tails,
  }),
  decisionSchema,
  joinSchema,
  v.object({ kind: v.literal('goodbye') }),
  v.object({ kind: v.literal('hashes'), firstFrame: frame, hashes: listSchema(int32, MAX_COMPARED_HASHES) }),
  v.object({
    kind: v.literal('state'),
    frame,
    hash: int32,
    state: v.nullable(v.record(nameSchema, v.union([int32, v.array(int32)]))),
    isReply: v.boolean(),
  }),
]);

/** Between a playing peer and any other, on their own link. */
const openMessageSchema = v.variant('kind', [
  v.object({ kind: v.literal('who') }),
  /** The log did not give the source's hashes. */
  v.object({ kind: v.literal('doubt') }),
  v.object({
    kind: v.literal('beacon'),
    viewId: int32,
    viewNumber: count,
    ticket: count,
    /** Leader first. */
    players: v.pipe(addresses, v.minLength(1)),
    leaderId: count,
    /** The players that the sender is in touch with, itself included. */
    part: addresses,
  }),
  v.object({ kind: v.literal('follow'), serial: count, frame, digest: int32 }),
  v.object({
    kind: v.literal('frames'),
    serial: count,
    /** The frame before the first one here. */
    after: frame,
    inputs: listSchema(listSchema(integerSchema(0, MAX_INPUT), MAX_SEATS), CHUNK_FRAMES),
    events: listSchema(v.tuple([frame, listSchema(logEventSchema, MAX_VIEW_ITEMS)]), CHUNK_FRAMES),
    /** At the last frame here. */
    hash: int32,
    digest: int32,
    /** The sender's confirmed frame. */
    head: frame,
    /** Present once the receiver has been admitted, and these frames reach `head`. */
    view: v.exactOptional(viewSchema),
  }),
  joinSchema,
]);

export type Stream = v.InferOutput<typeof streamSchema>;
export type View = v.InferOutput<typeof viewSchema>;
export type MemberMessage = v.InferOutput<typeof memberMessageSchema>;
export type OpenMessage = v.InferOutput<typeof openMessageSchema>;
export type Message<Kind> = Extract<MemberMessage | OpenMessage, { kind: Kind }>;
export type Tail = Message<'decision'>['ended'][number];

function parse<T>(schema: v.GenericSchema<unknown, T>, text: string): T {
  try {
    return v.parse(schema, JSON.parse(text), { abortEarly: true });
  } catch (cause) {
    throw new Malformed('the message does not fit its schema', { cause });
  }
}

export const parseMemberMessage = (text: string): MemberMessage => parse(memberMessageSchema, text);
export const parseOpenMessage = (text: string): OpenMessage => parse(openMessageSchema, text);
