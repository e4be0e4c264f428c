import { ByteReader, ByteWriter, makeJson, Malformed, parseJson } from '../bytes.ts';
import { matchMessageSchema, type MatchMessage } from './messages.ts';
import type { Tail } from './schedule.ts';

/** Two seconds of input: more than is unacknowledged between peers that keep up. */
export const MAX_PACKET_FRAMES = 64;

export const SEQUENCE_RANGE = 64;

/** Runs of up to 8 keep one seat's input and its count in a single byte. */
const LONGEST_RUN = 8;

// The first byte. Below MESSAGE it is an input packet: a report flag and a sequence number.
const HAS_REPORT = 0x40;
const MESSAGE = 0x80;

/** What a peer tells another about their link and itself, a few times a second. */
export interface Report {
  /** The typical arrival time less `stampMs` of the receiver's packets, modulo 65,536. */
  transitMs: number;
  /** How much later than typical those packets can be, by jitter and loss. */
  marginMs: number;
  lossPerMille: number;
  /** How long inputs take to reach the sender from its nearest peer, margin included. */
  distanceMs: number;
  /** The sender's match clock at `stampMs`. */
  clockMs: number;
  confirmed: number;
  /** A running hash to compare; absent while the sender repairs its state. */
  checksum: { frame: number; hash: number } | undefined;
}

export interface InputPacket extends Tail {
  /** Names the match and both streams, so that a packet left over from others is not taken for new. */
  tag: number;
  sequence: number;
  /** The sender's own clock, modulo 65,536. */
  stampMs: number;
  /** The sender holds the receiver's stream up to here. */
  ack: number;
  report: Report | undefined;
}

export function isInputPacket(bytes: Uint8Array): boolean {
  return bytes[0] < MESSAGE;
}

export function makeMessage(matchId: number, message: MatchMessage): Uint8Array {
  return makeJson([MESSAGE, matchId, matchId >>> 8, matchId >>> 16, matchId >>> 24], message);
}

/** Undefined for a message of another match. Throws Malformed, and nothing else. */
export function parseMessage(matchId: number, bytes: Uint8Array): MatchMessage | undefined {
  const reader = new ByteReader(bytes);
  if (reader.fixed(1) !== MESSAGE) throw new Malformed('the packet is of no known kind');
  return reader.fixed(4) >>> 0 === matchId ? parseJson(matchMessageSchema, reader.rest()) : undefined;
}

/** `width` is the number of inputs in each of the stream's frames. */
export function makeInputPacket(packet: InputPacket, width: number): Uint8Array {
  const { lastFrame, inputs, report } = packet;
  const writer = new ByteWriter();
  writer.fixed((report ? HAS_REPORT : 0) + (packet.sequence % SEQUENCE_RANGE), 1);
  writer.fixed(packet.tag, 2);
  writer.fixed(packet.stampMs, 2);
  writer.unsigned(lastFrame);
  writer.signed(packet.ack - lastFrame);
  if (report) writeReport(writer, report, lastFrame);
  for (let start = 0; start < inputs.length;) {
    let end = start + width;
    while (end < start + LONGEST_RUN * width && inputs[end] === inputs[end - width]) end++;
    const count = Math.floor((end - start) / width);
    writer.unsigned(inputs[start] * LONGEST_RUN + count - 1);
    for (let i = 1; i < width; i++) writer.unsigned(inputs[start + i]);
    start += count * width;
  }
  return writer.finish();
}

/** Undefined for a packet with another tag. Throws Malformed, and nothing else. */
export function parseInputPacket(
  bytes: Uint8Array,
  { tag, width, maxInput }: { tag: number; width: number; maxInput: number },
): InputPacket | undefined {
  const reader = new ByteReader(bytes);
  const first = reader.fixed(1);
  if (reader.fixed(2) !== tag) return undefined;
  const stampMs = reader.fixed(2);
  const lastFrame = reader.unsigned();
  const ack = lastFrame + reader.signed();
  const report = first & HAS_REPORT ? readReport(reader, lastFrame) : undefined;
  const inputs: number[] = [];
  while (!reader.done) {
    const run = reader.unsigned();
    for (let i = 0; i < width; i++) {
      const input = i === 0 ? Math.floor(run / LONGEST_RUN) : reader.unsigned();
      if (input > maxInput) throw new Malformed('an input outside the game’s range');
      inputs.push(input);
    }
    for (let i = (run % LONGEST_RUN) * width; i > 0; i--) inputs.push(inputs[inputs.length - width]);
    if (inputs.length > MAX_PACKET_FRAMES * width) throw new Malformed('too many frames');
  }
  if (ack < 0 || inputs.length > lastFrame * width) throw new Malformed('a frame before the start');
  return { tag, sequence: first % SEQUENCE_RANGE, stampMs, lastFrame, inputs, ack, report };
}

/** Frames and the clock go as differences from the packet's last frame, which keeps them short. */
const roughClockMs = (frame: number): number => Math.floor((frame * 100) / 3);

function writeReport(writer: ByteWriter, report: Report, lastFrame: number): void {
  const { checksum, confirmed } = report;
  writer.fixed(report.transitMs, 2);
  writer.unsigned(report.marginMs);
  writer.unsigned(report.lossPerMille);
  writer.unsigned(report.distanceMs);
  writer.signed(report.clockMs - roughClockMs(lastFrame));
  writer.signed(confirmed - lastFrame);
  writer.unsigned(checksum ? 1 + confirmed - checksum.frame : 0);
  if (checksum) writer.fixed(checksum.hash, 4);
}

function readReport(reader: ByteReader, lastFrame: number): Report {
  const report: Report = {
    transitMs: reader.fixed(2),
    marginMs: reader.unsigned(),
    lossPerMille: reader.unsigned(),
    distanceMs: reader.unsigned(),
    clockMs: reader.signed() + roughClockMs(lastFrame),
    confirmed: reader.signed() + lastFrame,
    checksum: undefined,
  };
  const age = reader.unsigned();
  if (age > 0) report.checksum = { frame: report.confirmed + 1 - age, hash: reader.fixed(4) };
  if ((report.checksum?.frame ?? report.confirmed) < 0 || report.lossPerMille > 1000) {
    throw new Malformed('bad report');
  }
  return report;
}
