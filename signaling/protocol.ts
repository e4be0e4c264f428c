// What a page and the signaling server say to each other over a WebSocket at /signal/CODE: JSON text, and
// binary packets for the relay.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';

export const SIGNALING_VERSION = 1;

export const LIMITS = {
  /** An offer with all of its candidates is under 4 KiB. */
  messageBytes: 16 * 1024,
  /** A member that links to 47 others at once sends each an offer and a dozen candidates. */
  messageBurst: 1000,
  messagesPerSecond: 100,
  /** Several classrooms behind one NAT. */
  socketsPerAddress: 256,
  /** 16 players and 32 spectators, and 8 reloaded pages whose old sockets have yet to close. */
  roomSize: 56,
  /** Opening a room counts as a wrong code too, or a guesser would simply ask to open each one. */
  wrongCodeBurst: 300,
  wrongCodesPerSecond: 1,
  helloTimeoutMs: 10_000,
  /** The server pings this often: well within the minute after which proxies close an idle socket. */
  keepAliveMs: 10_000,
  /** Either side gives up on a socket that has missed three keep-alives. */
  silenceMs: 35_000,
  /** How long the code of an emptied room is remembered, and how long a guest waits for its host. */
  hostAwayMs: 600_000,
  /** Sixteen players who all need the relay use about three quarters of this. */
  relayRoomBytesPerSecond: 1_000_000,
  relayAddressBytesPerSecond: 2_000_000,
  /** A socket that sends more than this is refused; past the two limits above, packets are only dropped. */
  relayPacketsPerSecond: 4000,
  /** Each of the relay's limits allows this many seconds' worth at once. */
  relayBurstSeconds: 8,
};

export type Limits = typeof LIMITS;

/** The server closes the socket after each of these. */
export const REFUSALS = {
  'bad-code': 'That is not a join code: it has eight letters and digits, like 7KQ2-M9XD.',
  'unknown-room': 'No room is open with that code: check the code, or ask the host for a new invite.',
  'host-away': 'The host of that room has not come back: ask them to open the game, then try again.',
  'room-full': 'That room is full: try again when someone has left.',
  'too-many-sockets': 'Too many players are connected from your network: close some tabs and try again.',
  'too-many-codes': 'Too many codes have been tried from your network: wait a minute and try again.',
  'too-fast': 'This page sent the server too many messages: reload it.',
  'too-large': 'This page sent the server a message that is too large: reload it.',
  'bad-message': 'The server did not understand this page: reload it.',
  'no-hello': 'The connection to the server was too slow to start: try again.',
  'page-outdated': 'This page is older than the server: reload it.',
  'server-outdated': 'The server is older than this page: ask whoever runs it to update it.',
  replaced: 'A newer connection from this page has taken over: carry on there.',
} as const;

export type Refusal = keyof typeof REFUSALS;

const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
export const CODE_LENGTH = 8;
const CODE = new RegExp(`^[${CODE_ALPHABET}]{${CODE_LENGTH}}$`);

/** Takes `CODE_LENGTH` random bytes. 32 divides 256, so every code is equally likely. */
export function makeCode(randomBytes: Uint8Array): string {
  return Array.from(randomBytes, (byte) => CODE_ALPHABET[byte % CODE_ALPHABET.length]).join('');
}

export function isCode(text: string): boolean {
  return CODE.test(text);
}

export function formatCode(code: string): string {
  return `${code.slice(0, CODE_LENGTH / 2)}-${code.slice(CODE_LENGTH / 2)}`;
}

/** Reads a typed code or a pasted invite link. Punctuation goes, since chat programs add their own. */
export function parseCode(text: string): string | undefined {
  const code = text
    .slice(text.lastIndexOf('#') + 1)
    .normalize('NFKC')
    .replace(/%20|(?!\/)[\s\p{P}\p{Cf}<>`]/gu, '')
    .toUpperCase()
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
  return isCode(code) ? code : undefined;
}

/** `server` is the address of a page that the server serves, or of its folder; a sub-path is kept. */
export function signalUrl(server: string | URL, code: string): string {
  return new URL(`signal/${code}`, server).href.replace(/^http/, 'ws');
}

/** A tab's secret and a page load's incarnation are this many random bytes, in lower-case hex. */
export const SECRET_BYTES = 16;
export const INCARNATION_BYTES = 4;
/** 64 bits of the hash: too many to search for a secret that passes for another player's. */
const PERSON_DIGITS = 16;

/** `PERSON.INCARNATION`. It uses no server key, so it outlasts a restart and a page can compute it offline. */
export function addressOf(secret: string, incarnation: string): string {
  return `${bytesToHex(sha256(utf8ToBytes(secret))).slice(0, PERSON_DIGITS)}.${incarnation}`;
}

const hex = (digits: number): string => `[0-9a-f]{${digits}}`;
const matching = (pattern: string): v.GenericSchema<string> =>
  v.pipe(v.string(), v.regex(new RegExp(`^${pattern}$`)));

const AddressSchema = matching(`${hex(PERSON_DIGITS)}\\.${hex(2 * INCARNATION_BYTES)}`);

const IceServerSchema = v.object({
  urls: v.array(v.string()),
  username: v.optional(v.string()),
  credential: v.optional(v.string()),
});

/** Either side may ping, and the other answers at once: a hidden tab's timers are too slow to rely on. */
const keepAlives = [v.object({ type: v.literal('ping') }), v.object({ type: v.literal('pong') })] as const;

export const ClientMessageSchema = v.variant('type', [
  v.object({
    type: v.literal('hello'),
    version: v.literal(SIGNALING_VERSION),
    secret: matching(hex(2 * SECRET_BYTES)),
    /** The incarnation, under the name that released clients send. */
    load: matching(hex(2 * INCARNATION_BYTES)),
    /** True for a host, and for a member that comes back, as the server may have restarted meanwhile. */
    create: v.boolean(),
    /** This client reads relayed packets. */
    relay: v.optional(v.boolean()),
    /** This client knows the refusal `host-away`. */
    wait: v.optional(v.boolean()),
  }),
  /** The server never reads `data`. A signal for someone who is not in the room is dropped. */
  v.object({ type: v.literal('signal'), to: AddressSchema, data: v.string() }),
  ...keepAlives,
]);

export const ServerMessageSchema = v.variant('type', [
  v.object({
    type: v.literal('welcome'),
    self: AddressSchema,
    /** The others, in the order that they came. */
    members: v.array(AddressSchema),
    iceServers: v.array(IceServerSchema),
    /** For the invite links of a page that was opened on the server's own machine. */
    lanOrigin: v.optional(v.string()),
    /** The page's address for invite links, if the server was given one. */
    publicUrl: v.optional(v.string()),
    /** The server relays this client's packets. */
    relay: v.optional(v.boolean()),
  }),
  /** Comes again, with no `left` before it, when a member replaces its socket. */
  v.object({ type: v.literal('joined'), address: AddressSchema }),
  v.object({ type: v.literal('left'), address: AddressSchema }),
  v.object({ type: v.literal('signal'), from: AddressSchema, data: v.string() }),
  /** Replaces the welcome's list before its TURN credentials expire. */
  v.object({ type: v.literal('ice'), iceServers: v.array(IceServerSchema) }),
  v.object({ type: v.literal('refused'), reason: v.picklist(Object.keys(REFUSALS) as Refusal[]) }),
  ...keepAlives,
]);

export type IceServer = v.InferOutput<typeof IceServerSchema>;
export type ClientMessage = v.InferOutput<typeof ClientMessageSchema>;
export type ServerMessage = v.InferOutput<typeof ServerMessageSchema>;

/** Undefined for anything but JSON text that fits the schema. */
export function parseMessage<T>(schema: v.GenericSchema<unknown, T>, text: string): T | undefined {
  try {
    return v.parse(schema, JSON.parse(text));
  } catch {
    return undefined;
  }
}

/**
 * A relayed packet starts with one byte, which is 1 if it is worthless once late, and an address: the
 * receiver's on the way to the server, and the sender's on the way from it. The server reads no further.
 */
export const RELAY_HEADER_BYTES = 1 + PERSON_DIGITS / 2 + INCARNATION_BYTES;
/** What a packet may have beyond `messageBytes`, for this header and the link's own. */
export const RELAY_OVERHEAD_BYTES = 64;

export function addressBytes(address: string): Uint8Array {
  return hexToBytes(address.replace('.', ''));
}

export function relayAddressOf(packet: Uint8Array): string {
  const digits = bytesToHex(packet.subarray(1, RELAY_HEADER_BYTES));
  return `${digits.slice(0, PERSON_DIGITS)}.${digits.slice(PERSON_DIGITS)}`;
}
