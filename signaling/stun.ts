// The one part of STUN (RFC 8489) that WebRTC needs from a server: telling a client its public address.
import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import ipaddr from 'ipaddr.js';

const HEADER_BYTES = 20;
const MAGIC_COOKIE = 0x2112a442;
const BINDING_REQUEST = 0x0001;
const BINDING_SUCCESS = 0x0101;
const BINDING_ERROR = 0x0111;

const ERROR_CODE = 0x0009;
const UNKNOWN_ATTRIBUTES = 0x000a;
const XOR_MAPPED_ADDRESS = 0x0020;
/** A server may skip an attribute from here up without knowing it. */
const FIRST_OPTIONAL = 0x8000;
/** Those below that which the RFC defines. They carry credentials or answers, and a request needs neither. */
const KNOWN = new Set([0x01, 0x06, 0x08, 0x09, 0x0a, 0x14, 0x15, 0x1c, 0x1d, 0x1e, 0x20]);

const padded = (length: number): number => (length + 3) & ~3;
const uint16s = (...values: number[]): Buffer => Buffer.from(values.flatMap((n) => [n >> 8, n & 0xff]));

/** The types of a well-formed Binding request's attributes. */
function parseRequest(packet: Buffer): number[] | undefined {
  if (packet.length < HEADER_BYTES || packet.readUInt16BE(2) !== packet.length - HEADER_BYTES) return;
  if (packet.readUInt16BE(0) !== BINDING_REQUEST || packet.readUInt32BE(4) !== MAGIC_COOKIE) return;
  const types = [];
  let offset = HEADER_BYTES;
  for (; offset + 4 <= packet.length; offset += 4 + padded(packet.readUInt16BE(offset + 2))) {
    types.push(packet.readUInt16BE(offset));
  }
  return offset === packet.length ? types : undefined;
}

function attribute(type: number, value: Buffer): Buffer {
  return Buffer.concat([uint16s(type, value.length), value], 4 + padded(value.length));
}

/** Undefined for anything but a Binding request, which the RFC says to drop in silence. */
export function answerStun(packet: Buffer, from: { address: string; port: number }): Buffer | undefined {
  const types = parseRequest(packet);
  if (!types) return undefined;
  const cookieAndId = packet.subarray(4, HEADER_BYTES);
  const reply = (type: number, ...attributes: Buffer[]): Buffer => {
    const body = Buffer.concat(attributes);
    return Buffer.concat([uint16s(type, body.length), cookieAndId, body]);
  };

  const unknown = types.filter((type) => type < FIRST_OPTIONAL && !KNOWN.has(type));
  if (unknown.length > 0) {
    const error420 = attribute(ERROR_CODE, Buffer.from([0, 0, 4, 20]));
    return reply(BINDING_ERROR, error420, attribute(UNKNOWN_ATTRIBUTES, uint16s(...unknown)));
  }

  const ip = ipaddr.process(from.address.replace(/%.*/, ''));
  const familyAndPort = uint16s(ip.kind() === 'ipv4' ? 1 : 2, from.port ^ (MAGIC_COOKIE >>> 16));
  const address = Buffer.from(ip.toByteArray().map((byte, index) => byte ^ cookieAndId[index]));
  return reply(BINDING_SUCCESS, attribute(XOR_MAPPED_ADDRESS, Buffer.concat([familyAndPort, address])));
}

export async function listenForStun({ address, family, port }: AddressInfo): Promise<Socket> {
  const socket = createSocket(family === 'IPv6' ? 'udp6' : 'udp4');
  socket.on('message', (packet, from) => {
    // A forged packet can come from port 0, and sending there throws.
    const answer = from.port === 0 ? undefined : answerStun(packet, from);
    // An answer that cannot be sent is one more lost packet: the client asks again.
    if (answer) socket.send(answer, from.port, from.address, () => {});
  });
  try {
    await once(socket.bind(port, address), 'listening');
  } catch (error) {
    socket.close();
    throw error;
  }
  return socket;
}
