// Who is in which room, and what each socket may do. It does no I/O, so the simulator runs it too.
import * as v from 'valibot';
import { addressOf, ClientMessageSchema, isCode, LIMITS, parseMessage } from './protocol.ts';
import { SIGNALING_VERSION } from './protocol.ts';
import type { ClientMessage, IceServer, Limits, Refusal, ServerMessage } from './protocol.ts';
import { Quotas, type Quota } from './quotas.ts';
import { TokenBucket } from './token-bucket.ts';

const CLOSE_GOING_AWAY = 1001;
const CLOSE_POLICY_VIOLATION = 1008;
export const CLOSE_TOO_BIG = 1009;

/** An offer and its candidates from everyone else in a full room. */
const BACKLOG_BYTES = 256 * 1024;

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
  /** Text or binary; undefined for a WebSocket ping or pong, which only counts against the rate. */
  message(data?: string | Uint8Array): void;
  tooLarge(): void;
  closed(): void;
}

/** What the HTTP request says about a new socket. */
export interface Arrival {
  code: string;
  /** What the limits for each address count by. */
  network: string;
  stunUrls: string[];
  lanOrigin?: string;
}

export interface SwitchboardOptions {
  /** In milliseconds; it never runs backward. */
  now(): number;
  limits?: Limits;
  /** Members get a new credential when half of `lifetimeMs` has gone. */
  turn?: { lifetimeMs: number; serverFor(user: string): IceServer };
}

interface Client {
  readonly arrival: Arrival;
  readonly socket: Socket;
  readonly quota: Quota;
  readonly messages: TokenBucket;
  readonly arrivedAtMs: number;
  heardAtMs: number;
  iceSentAtMs: number;
  /** Set by a hello that is accepted. */
  address: string | undefined;
}

type Room = Map<string, Client>;

/** The one part of a hello that every version keeps. */
const AnyHelloSchema = v.object({ type: v.literal('hello'), version: v.number() });

function whyUnreadable(text: string): Refusal {
  const version = parseMessage(AnyHelloSchema, text)?.version ?? SIGNALING_VERSION;
  if (version === SIGNALING_VERSION) return 'bad-message';
  return version < SIGNALING_VERSION ? 'page-outdated' : 'server-outdated';
}

export class Switchboard {
  private readonly rooms = new Map<string, Room>();
  private readonly clients = new Set<Client>();
  private readonly refusals = new Map<Refusal, number>();
  private readonly limits: Limits;
  private readonly quotas: Quotas;

  constructor(private readonly options: SwitchboardOptions) {
    this.limits = options.limits ?? LIMITS;
    this.quotas = new Quotas(this.limits);
  }

  get counts(): { rooms: number; sockets: number } {
    return { rooms: this.rooms.size, sockets: this.clients.size };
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
      arrivedAtMs: nowMs,
      heardAtMs: nowMs,
      iceSentAtMs: nowMs,
      address: undefined,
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
    this.quotas.forgetUnused(nowMs);
  }

  /** Nobody is told that anyone left: the members are all still there, and will come back. */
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
    if (!client.messages.take(client.heardAtMs)) this.refuse(client, 'too-fast');
    else if (typeof data === 'string') this.read(client, data);
    else if (data) this.refuse(client, 'bad-message');
  }

  private read(client: Client, text: string): void {
    const { address, arrival } = client;
    const message = parseMessage(ClientMessageSchema, text);
    if (!message) return this.refuse(client, whyUnreadable(text));
    switch (message.type) {
      case 'hello':
        return address === undefined ? this.admit(client, message) : this.refuse(client, 'bad-message');
      case 'signal': {
        if (address === undefined) return this.refuse(client, 'bad-message');
        const receiver = this.rooms.get(arrival.code)?.get(message.to);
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
    const room: Room = this.rooms.get(code) ?? new Map();
    const replaced = room.get(address);
    if (!replaced) {
      // Right codes are refused too, or the refusal would still tell a guesser which ones are wrong.
      if (quota.wrongCodes.isEmpty(heardAtMs)) return this.refuse(client, 'too-many-codes');
      if (room.size === 0) quota.wrongCodes.take(heardAtMs);
      if (room.size === 0 && !hello.create) return this.refuse(client, 'unknown-room');
      if (room.size >= this.limits.roomSize) return this.refuse(client, 'room-full');
    }

    client.address = address;
    this.rooms.set(code, room.set(address, client));
    if (replaced) this.refuse(replaced, 'replaced');

    const members = [...room.keys()].filter((member) => member !== address);
    const iceServers = this.iceServers(client, address);
    this.tell(client, { type: 'welcome', self: address, members, iceServers, lanOrigin });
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
    if (address === undefined || room?.get(address) !== client) return;
    room.delete(address);
    if (room.size === 0) this.rooms.delete(code);
    this.tellOthers(room, client, { type: 'left', address });
  }

  private tell({ socket }: Client, message: ServerMessage): void {
    // Signals go first, so that another member's flood cannot cost a slow reader its socket.
    if (message.type === 'signal' && socket.bufferedAmount > BACKLOG_BYTES) return;
    if (socket.bufferedAmount > 2 * BACKLOG_BYTES) socket.terminate();
    else socket.send(JSON.stringify(message));
  }

  private tellOthers(room: Room, client: Client, message: ServerMessage): void {
    for (const member of room.values()) if (member !== client) this.tell(member, message);
  }

  private iceServers({ arrival: { stunUrls } }: Client, address: string): IceServer[] {
    const stun = stunUrls.length > 0 ? [{ urls: stunUrls }] : [];
    const { turn } = this.options;
    return turn ? [...stun, turn.serverFor(address)] : stun;
  }
}
