import { ByteReader, ByteWriter, Malformed } from './bytes.ts';
import { MAX_ENTRY } from './entry.ts';
import { parseMemberMessage, parseOpenMessage, type MemberMessage, type OpenMessage } from './messages.ts';

/** Three seconds of input: more than can be unacknowledged between peers that keep up. */
export const MAX_PACKET_ENTRIES = 96;

/** Room for the largest state as JSON, which a desync report carries. */
export const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

export const SEQUENCE_RANGE = 64;

/** Runs of up to 8 keep one seat's input and its count in a single byte. */
const LONGEST_RUN = 8;

// The first byte. Below these it is an input packet: a report flag and a sequence number.
const HAS_REPORT = 0x40;
const OPEN = 0x80;
const MEMBER = 0x81;
const FORWARD = 0x82;
const FORWARDED = 0x83;

/** What a peer tells another about their link and itself, a few times a second. */
export interface Report {
  viewNumber: number;
  /** Bit n: the sender hears the nth member of its view directly. */
  hears: number;
  /** The typical arrival time less `stampMs` of the receiver's packets, modulo 65,536. */
  transitMs: number;
  /** How much later than typical those packets can be, by jitter and loss. */
  marginMs: number;
  lossPerMille: number;
  /** The sender's match clock at `stampMs`. */
  clockMs: number;
  confirmed: number;
  /** A running hash to compare; absent while the sender repairs its state. */
  claim: { frame: number; hash: number } | undefined;
}

export interface InputPacket {
  kind: 'inputs';
  tag: number;
  sequence: number;
  /** The sender's own clock, modulo 65,536. */
  stampMs: number;
  /** The frame of the last entry. */
  lastFrame: number;
  entries: number[];
  /** The sender holds the receiver's stream up to here. */
  ack: number;
  report: Report | undefined;
}

export type WirePacket =
  | InputPacket
  | { kind: 'open'; message: OpenMessage }
  | { kind: 'member'; tag: number; message: MemberMessage }
  /** `stream` is the destination on the way to a relay, and the origin on the way from it. */
  | { kind: 'forward' | 'forwarded'; stream: number; inner: Uint8Array };

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function makePacket(packet: WirePacket): Uint8Array {
  if (packet.kind === 'inputs') return makeInputPacket(packet);
  const header = new ByteWriter();
  header.fixed({ open: OPEN, member: MEMBER, forward: FORWARD, forwarded: FORWARDED }[packet.kind], 1);
  if (packet.kind === 'member') header.fixed(packet.tag, 1);
  if ('stream' in packet) header.unsigned(packet.stream);
  const head = header.finish();
  const body = 'inner' in packet ? packet.inner : encoder.encode(JSON.stringify(packet.message));
  const bytes = new Uint8Array(head.length + body.length);
  bytes.set(head);
  bytes.set(body, head.length);
  return bytes;
}

/** Throws Malformed, and nothing else. */
export function parsePacket(bytes: Uint8Array): WirePacket {
  if (bytes.length > MAX_MESSAGE_BYTES) throw new Malformed('the packet is too large');
  const reader = new ByteReader(bytes);
  const first = reader.fixed(1);
  if (first < OPEN) return parseInputPacket(first, reader);
  switch (first) {
    case OPEN:
      return { kind: 'open', message: parseOpenMessage(decoder.decode(reader.rest())) };
    case MEMBER:
      return {
        kind: 'member',
        tag: reader.fixed(1),
        message: parseMemberMessage(decoder.decode(reader.rest())),
      };
    case FORWARD:
    case FORWARDED:
      return {
        kind: first === FORWARD ? 'forward' : 'forwarded',
        stream: reader.unsigned(),
        inner: reader.rest(),
      };
    default:
      throw new Malformed('the packet is of no known kind');
  }
}

export function isInputPacket(bytes: Uint8Array): boolean {
  return bytes[0] < OPEN;
}

function makeInputPacket({
  tag,
  sequence,
  stampMs,
  lastFrame,
  entries,
  ack,
  report,
}: InputPacket): Uint8Array {
  const writer = new ByteWriter();
  writer.fixed((report ? HAS_REPORT : 0) + (sequence % SEQUENCE_RANGE), 1);
  writer.fixed(tag, 1);
  writer.fixed(stampMs, 2);
  writer.unsigned(lastFrame);
  writer.signed(ack - lastFrame);
  if (report) writeReport(writer, report, lastFrame);
  for (let i = 0; i < entries.length;) {
    let count = 1;
    while (count < LONGEST_RUN && entries[i + count] === entries[i]) count++;
    writer.unsigned(entries[i] * LONGEST_RUN + count - 1);
    i += count;
  }
  return writer.finish();
}

function parseInputPacket(first: number, reader: ByteReader): InputPacket {
  const tag = reader.fixed(1);
  const stampMs = reader.fixed(2);
  const lastFrame = reader.unsigned();
  const ack = lastFrame + reader.signed();
  const report = first & HAS_REPORT ? readReport(reader, lastFrame) : undefined;
  const entries: number[] = [];
  while (!reader.done) {
    const run = reader.unsigned();
    const entry = Math.floor(run / LONGEST_RUN);
    for (let count = run % LONGEST_RUN; count >= 0; count--) entries.push(entry);
    if (entry > MAX_ENTRY || entries.length > MAX_PACKET_ENTRIES) throw new Malformed('bad entries');
  }
  if (ack < 0 || entries.length > lastFrame) throw new Malformed('a frame before the start');
  return { kind: 'inputs', tag, sequence: first % SEQUENCE_RANGE, stampMs, lastFrame, entries, ack, report };
}

/** Frames and the clock go as differences from the packet's last frame, which keeps them short. */
const roughClockMs = (frame: number): number => Math.floor((frame * 100) / 3);

function writeReport(writer: ByteWriter, report: Report, lastFrame: number): void {
  writer.unsigned(report.viewNumber);
  writer.unsigned(report.hears);
  writer.fixed(report.transitMs, 2);
  writer.unsigned(report.marginMs);
  writer.unsigned(report.lossPerMille);
  writer.signed(report.clockMs - roughClockMs(lastFrame));
  writer.signed(report.confirmed - lastFrame);
  writer.unsigned(report.claim ? 1 + report.confirmed - report.claim.frame : 0);
  if (report.claim) writer.fixed(report.claim.hash, 4);
}

function readReport(reader: ByteReader, lastFrame: number): Report {
  const report: Report = {
    viewNumber: reader.unsigned(),
    hears: reader.unsigned(),
    transitMs: reader.fixed(2),
    marginMs: reader.unsigned(),
    lossPerMille: reader.unsigned(),
    clockMs: reader.signed() + roughClockMs(lastFrame),
    confirmed: reader.signed() + lastFrame,
    claim: undefined,
  };
  const claimAge = reader.unsigned();
  if (claimAge > 0) report.claim = { frame: report.confirmed + 1 - claimAge, hash: reader.fixed(4) };
  if ((report.claim?.frame ?? report.confirmed) < 0 || report.lossPerMille > 1000) {
    throw new Malformed('bad report');
  }
  return report;
}
