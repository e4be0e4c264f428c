// Who is in which room, and what each socket may do. It does no I/O, so the simulator runs it too.
import * as v from 'valibot';
import { addressBytes, addressOf, ClientMessageSchema, isCode, LIMITS, parseMessage } from './protocol.ts';
import { RELAY_HEADER_BYTES, RELAY_OVERHEAD_BYTES, relayAddressOf, SIGNALING_VERSION } from './protocol.ts';
import type { ClientMessage, IceServer, Limits, Refusal, ServerMessage } from './protocol.ts';
import { Quotas, relayBucket, type Quota } from './quotas.ts';
import { TokenBucket } from './token-bucket.ts';

const CLOSE_GOING_AWAY = 1001;
const CLOSE_POLICY_VIOLATION = 1008;
export const CLOSE_TOO_BIG = 1009;

/** An offer and its candidates from everyone else in a full room. */
const BACKLOG_BYTES = 256 * 1024;
/** Behind this much, an input would come too late to matter. */
const INPUT_BACKLOG_BYTES = 32 * 1024;

/** The server's end of a WebSocket. No call may call back at once. */
export interface Socket {
  /** Sent, and not yet on the network. */
  readonly bufferedAmount: number;
  send(data: string | Uint8Array): void;
  /** After what was sent is out. */
  close(code: number, reason?: string): void;
  /** At once, with no goodbye. */
  terminate(): void;
}

/** What the owner of a socket reports. */
export interface SocketListener {
  /** Text, or bytes that the switchboard may overwrite; undefined for a WebSocket ping or pong. */
  message(data?: string | Uint8Array): void;
  tooLarge(): void;
  closed(): void;
}

/** What the HTTP request says about a new socket. */
export interface Arrival {
  code: string;
  /** The key of the per-address limits. */
  network: string;
  stunUrls: string[];
  lanOrigin?: string;
}

export interface SwitchboardOptions {
  /** In milliseconds; it never runs backward. */
  now(): number;
  limits?: Limits;
  /** On unless false. */
  relay?: boolean;
  publicUrl?: string;
  /** Members get a new credential when half of `lifetimeMs` has gone. */
  turn?: { lifetimeMs: number; serverFor(user: string): IceServer };
}

interface Client {
  readonly arrival: Arrival;
  readonly socket: Socket;
  readonly quota: Quota;
  readonly messages: TokenBucket;
  readonly packets: TokenBucket;
  readonly arrivedAtMs: number;
  heardAtMs: number;
  iceSentAtMs: number;
  /** Set by a hello that is accepted. */
  address: string | undefined;
  /** The address as packets carry it; set only for a member that uses the relay. */
  relayAddress: Uint8Array | undefined;
}

interface Room {
  readonly members: Map<string, Client>;
  readonly relayBytes: TokenBucket;
}

/** The one part of a hello that every version keeps. */
const AnyHelloSchema = v.object({ type: v.literal('hello'), version: v.number() });

function whyUnreadable(text: string): Refusal {
  const version = parseMessage(AnyHelloSchema, text)?.version ?? SIGNALING_VERSION;
  if (version === SIGNALING_VERSION) return 'bad-message';
  return version < SIGNALING_VERSION ? 'page-outdated' : 'server-outdated';
}

export class Switchboard {
  private readonly rooms = new Map<string, Room>();
  /** When each emptied room lost its last member. Opening rooms is rate limited, which bounds this too. */
  private readonly emptiedAtMs = new Map<string, number>();
  private readonly clients = new Set<Client>();
  private readonly refusals = new Map<Refusal, number>();
  private readonly limits: Limits;
  private readonly quotas: Quotas;
  private readonly relayed = { inputs: 0, bytes: 0, dropped: 0 };

  constructor(private readonly options: SwitchboardOptions) {
    this.limits = options.limits ?? LIMITS;
    this.quotas = new Quotas(this.limits);
  }

  get counts(): { rooms: number; sockets: number } {
    return { rooms: this.rooms.size, sockets: this.clients.size };
  }

  /** Since the start: input packets and bytes of any kind passed on, and packets dropped. */
  get relayCounts(): { inputs: number; bytes: number; dropped: number } {
    return { ...this.relayed };
  }

  /** How often each refusal was given since the last call. */
  takeRefusals(): [Refusal, number][] {
    const counts = [...this.refusals];
    this.refusals.clear();
    return counts;
  }

  accept(socket: Socket, arrival: Arrival): SocketListener {
    const nowMs = this.options.now();
    const client: Client = {
      arrival,
      socket,
      quota: this.quotas.of(arrival.network),
      messages: new TokenBucket(this.limits.messageBurst, this.limits.messagesPerSecond),
      packets: relayBucket(this.limits.relayPacketsPerSecond, this.limits),
      arrivedAtMs: nowMs,
      heardAtMs: nowMs,
      iceSentAtMs: nowMs,
      address: undefined,
      relayAddress: undefined,
    };
    client.quota.sockets++;
    this.clients.add(client);
    if (!isCode(arrival.code)) this.refuse(client, 'bad-code');
    else if (client.quota.sockets > this.limits.socketsPerAddress) this.refuse(client, 'too-many-sockets');
    return {
      message: (data) => this.hear(client, data),
      tooLarge: () => this.refuse(client, 'too-large'),
      closed: () => this.remove(client),
    };
  }

  /** Call every `keepAliveMs`. */
  sweep(): void {
    const nowMs = this.options.now();
    const renewAfterMs = (this.options.turn?.lifetimeMs ?? Infinity) / 2;
    for (const client of this.clients) {
      if (client.address === undefined) {
        if (nowMs - client.arrivedAtMs >= this.limits.helloTimeoutMs) this.refuse(client, 'no-hello');
      } else if (nowMs - client.heardAtMs > this.limits.silenceMs) {
        client.socket.terminate();
        this.remove(client);
      } else {
        this.tell(client, { type: 'ping' });
        if (nowMs - client.iceSentAtMs <= renewAfterMs) continue;
        client.iceSentAtMs = nowMs;
        this.tell(client, { type: 'ice', iceServers: this.iceServers(client, client.address) });
      }
    }
    for (const [code, atMs] of this.emptiedAtMs) {
      if (nowMs - atMs > this.limits.hostAwayMs) this.emptiedAtMs.delete(code);
    }
    this.quotas.forgetUnused(nowMs);
  }

  /** Sends no `left`: the members are still linked to each other, and reconnect after a restart. */
  close(): void {
    this.rooms.clear();
    for (const client of this.clients) {
      client.socket.close(CLOSE_GOING_AWAY);
      this.remove(client);
    }
  }

  private hear(client: Client, data: string | Uint8Array | undefined): void {
    if (!this.clients.has(client)) return;
    client.heardAtMs = this.options.now();
    const isPacket = typeof data === 'object' && client.relayAddress !== undefined;
    if (!(isPacket ? client.packets : client.messages).take(client.heardAtMs))
      this.refuse(client, 'too-fast');
    else if (isPacket && data.length >= RELAY_HEADER_BYTES) this.relay(client, data);
    else if (typeof data === 'object') this.refuse(client, 'bad-message');
    else if (data !== undefined) this.read(client, data);
  }

  /** Never queues for long and never pushes back: the links at both ends repeat whatever must arrive. */
  private relay({ arrival, quota, heardAtMs, relayAddress }: Client, packet: Uint8Array): void {
    const room = this.rooms.get(arrival.code)!;
    const receiver = room.members.get(relayAddressOf(packet));
    if (!receiver?.relayAddress) return;
    const isInput = packet[0] === 1;
    const cost = packet.length + RELAY_OVERHEAD_BYTES;
    const fits = receiver.socket.bufferedAmount <= (isInput ? INPUT_BACKLOG_BYTES : BACKLOG_BYTES);
    if (!fits || room.relayBytes.isEmpty(heardAtMs) || !quota.relayBytes.take(heardAtMs, cost)) {
      this.relayed.dropped++;
      return;
    }
    room.relayBytes.take(heardAtMs, cost);
    this.relayed.inputs += Number(isInput);
    this.relayed.bytes += packet.length;
    packet.set(relayAddress!, 1);
    receiver.socket.send(packet);
  }

  private read(client: Client, text: string): void {
    const { address, arrival } = client;
    if (text.length > this.limits.messageBytes) return this.refuse(client, 'too-large');
    const message = parseMessage(ClientMessageSchema, text);
    if (!message) return this.refuse(client, whyUnreadable(text));
    switch (message.type) {
      case 'hello':
        return address === undefined ? this.admit(client, message) : this.refuse(client, 'bad-message');
      case 'signal': {
        if (address === undefined) return this.refuse(client, 'bad-message');
        const receiver = this.rooms.get(arrival.code)?.members.get(message.to);
        return receiver && this.tell(receiver, { type: 'signal', from: address, data: message.data });
      }
      case 'ping':
        return this.tell(client, { type: 'pong' });
    }
  }

  private admit(client: Client, hello: Extract<ClientMessage, { type: 'hello' }>): void {
    const { quota, heardAtMs } = client;
    const { code, lanOrigin } = client.arrival;
    const address = addressOf(hello.secret, hello.load);
    const room = this.rooms.get(code) ?? {
      members: new Map<string, Client>(),
      relayBytes: relayBucket(this.limits.relayRoomBytesPerSecond, this.limits),
    };
    const { size } = room.members;
    const replaced = room.members.get(address);
    if (!replaced) {
      // Right codes are refused too, or the refusal would still tell a guesser which ones are wrong.
      if (quota.wrongCodes.isEmpty(heardAtMs)) return this.refuse(client, 'too-many-codes');
      if (hello.wait && !hello.create && this.emptiedAtMs.has(code)) return this.refuse(client, 'host-away');
      if (size === 0) quota.wrongCodes.take(heardAtMs);
      if (size === 0 && !hello.create) return this.refuse(client, 'unknown-room');
      if (size >= this.limits.roomSize) return this.refuse(client, 'room-full');
    }

    const relay = (hello.relay && this.options.relay !== false) || undefined;
    client.address = address;
    client.relayAddress = relay && addressBytes(address);
    room.members.set(address, client);
    this.rooms.set(code, room);
    this.emptiedAtMs.delete(code);
    if (replaced) this.refuse(replaced, 'replaced');

    const members = [...room.members.keys()].filter((member) => member !== address);
    const iceServers = this.iceServers(client, address);
    const { publicUrl } = this.options;
    this.tell(client, { type: 'welcome', self: address, members, iceServers, lanOrigin, publicUrl, relay });
    this.tellOthers(room, client, { type: 'joined', address });
  }

  private refuse(client: Client, reason: Refusal): void {
    if (!this.clients.has(client)) return;
    this.refusals.set(reason, (this.refusals.get(reason) ?? 0) + 1);
    this.tell(client, { type: 'refused', reason });
    client.socket.close(reason === 'too-large' ? CLOSE_TOO_BIG : CLOSE_POLICY_VIOLATION, reason);
    this.remove(client);
  }

  private remove(client: Client): void {
    if (!this.clients.delete(client)) return;
    client.quota.sockets--;
    const { address } = client;
    const { code } = client.arrival;
    const room = this.rooms.get(code);
    if (address === undefined || room?.members.get(address) !== client) return;
    room.members.delete(address);
    this.tellOthers(room, client, { type: 'left', address });
    if (room.members.size > 0) return;
    this.rooms.delete(code);
    this.emptiedAtMs.set(code, this.options.now());
  }

  private tell({ socket }: Client, message: ServerMessage): void {
    // Signals are dropped first, so that another member's flood cannot get a slow reader disconnected.
    if (message.type === 'signal' && socket.bufferedAmount > BACKLOG_BYTES) return;
    if (socket.bufferedAmount > 2 * BACKLOG_BYTES) socket.terminate();
    else socket.send(JSON.stringify(message));
  }

  private tellOthers(room: Room, client: Client, message: ServerMessage): void {
    for (const member of room.members.values()) if (member !== client) this.tell(member, message);
  }

  private iceServers({ arrival: { stunUrls } }: Client, address: string): IceServer[] {
    const stun = stunUrls.length > 0 ? [{ urls: stunUrls }] : [];
    const { turn } = this.options;
    return turn ? [...stun, turn.serverFor(address)] : stun;
  }
}
