// Who is in which room, and what each socket may do.
import * as v from 'valibot';
import { TokenBucket } from './token-bucket.ts';
import { TURN_LIFETIME_MS, turnServer, type Turn } from './ice.ts';
import { addressOf, ClientMessageSchema, isCode, parseMessage, SIGNALING_VERSION } from './protocol.ts';
import type { ClientMessage, IceServer, Limits, Refusal, ServerMessage } from './protocol.ts';
import { Quotas, type Quota } from './quotas.ts';
import { CLOSE_GOING_AWAY, type SignalSocket } from './socket.ts';

/** What the HTTP request says about a new socket. */
export interface Arrival {
  code: string;
  network: string;
  stunUrls: string[];
  lanOrigin: string | undefined;
}

interface Client {
  readonly arrival: Arrival;
  readonly socket: SignalSocket;
  readonly quota: Quota;
  readonly messages: TokenBucket;
  helloTimer: NodeJS.Timeout | undefined;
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
  private readonly quotas: Quotas;
  private readonly refusals = new Map<Refusal, number>();

  constructor(
    private readonly limits: Limits,
    private readonly turn: Turn | undefined,
  ) {
    this.quotas = new Quotas(limits);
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

  accept(socket: SignalSocket, arrival: Arrival): void {
    socket.on('refused', (reason: Refusal) =>
      this.refusals.set(reason, (this.refusals.get(reason) ?? 0) + 1),
    );
    // A malformed frame. ws has closed the socket already, but would throw with nobody listening.
    socket.on('error', () => {});
    if (!isCode(arrival.code)) return socket.refuse('bad-code');
    const nowMs = performance.now();
    const quota = this.quotas.of(arrival.network);
    if (quota.sockets >= this.limits.socketsPerAddress) return socket.refuse('too-many-sockets');

    const client: Client = {
      arrival,
      socket,
      quota,
      messages: new TokenBucket(this.limits.messageBurst, this.limits.messagesPerSecond),
      helloTimer: setTimeout(() => socket.refuse('no-hello'), this.limits.helloTimeoutMs),
      heardAtMs: nowMs,
      iceSentAtMs: nowMs,
      address: undefined,
    };
    quota.sockets++;
    this.clients.add(client);

    const hear = (): boolean => this.hear(client);
    const remove = (): void => this.remove(client);
    socket.on('ping', hear).on('pong', hear).on('refused', remove).on('close', remove);
    socket.on('message', (data, isBinary) => {
      if (!hear()) return;
      if (isBinary) socket.refuse('bad-message');
      else this.read(client, data.toString());
    });
  }

  /** Call every `keepAliveMs`. */
  sweep(): void {
    const nowMs = performance.now();
    const renewAfterMs = this.turn ? (this.turn.lifetimeMs ?? TURN_LIFETIME_MS) / 2 : Infinity;
    for (const client of this.clients) {
      if (client.address === undefined) continue;
      if (nowMs - client.heardAtMs > this.limits.silenceMs) {
        client.socket.terminate();
        continue;
      }
      client.socket.tell({ type: 'ping' });
      if (nowMs - client.iceSentAtMs > renewAfterMs) {
        client.iceSentAtMs = nowMs;
        client.socket.tell({ type: 'ice', iceServers: this.iceServers(client, client.address) });
      }
    }
    this.quotas.forgetUnused(nowMs);
  }

  /** Nobody is told that anyone left: the members are all still there, and will come back. */
  close(): void {
    this.rooms.clear();
    for (const { socket } of this.clients) socket.close(CLOSE_GOING_AWAY);
  }

  /** Counts a frame against the client's rate. False if it is not to be read. */
  private hear(client: Client): boolean {
    if (client.socket.readyState !== client.socket.OPEN) return false;
    client.heardAtMs = performance.now();
    if (client.messages.take(client.heardAtMs)) return true;
    client.socket.refuse('too-fast');
    return false;
  }

  private read(client: Client, text: string): void {
    const { socket, address, arrival } = client;
    const message = parseMessage(ClientMessageSchema, text);
    if (!message) return socket.refuse(whyUnreadable(text));
    switch (message.type) {
      case 'hello':
        return address === undefined ? this.admit(client, message) : socket.refuse('bad-message');
      case 'signal': {
        if (address === undefined) return socket.refuse('bad-message');
        const receiver = this.rooms.get(arrival.code)?.get(message.to);
        return receiver?.socket.tell({ type: 'signal', from: address, data: message.data });
      }
      case 'ping':
        return socket.tell({ type: 'pong' });
    }
  }

  private admit(client: Client, hello: Extract<ClientMessage, { type: 'hello' }>): void {
    const { socket, quota, heardAtMs } = client;
    const { code, lanOrigin } = client.arrival;
    const address = addressOf(hello.secret, hello.load);
    const room: Room = this.rooms.get(code) ?? new Map();
    const replaced = room.get(address);
    if (!replaced) {
      // Right codes are refused too, or the refusal would still tell a guesser which ones are wrong.
      if (quota.wrongCodes.isEmpty(heardAtMs)) return socket.refuse('too-many-codes');
      if (room.size === 0) quota.wrongCodes.take(heardAtMs);
      if (room.size === 0 && !hello.create) return socket.refuse('unknown-room');
      if (room.size >= this.limits.roomSize) return socket.refuse('room-full');
    }

    clearTimeout(client.helloTimer);
    client.helloTimer = undefined;
    client.address = address;
    this.rooms.set(code, room.set(address, client));
    replaced?.socket.refuse('replaced');

    const members = [...room.keys()].filter((member) => member !== address);
    const iceServers = this.iceServers(client, address);
    socket.tell({ type: 'welcome', self: address, members, iceServers, lanOrigin });
    this.tellOthers(room, client, { type: 'joined', address });
  }

  private remove(client: Client): void {
    if (!this.clients.delete(client)) return;
    clearTimeout(client.helloTimer);
    client.quota.sockets--;
    const { address } = client;
    const { code } = client.arrival;
    const room = this.rooms.get(code);
    if (address === undefined || room?.get(address) !== client) return;
    room.delete(address);
    if (room.size === 0) this.rooms.delete(code);
    this.tellOthers(room, client, { type: 'left', address });
  }

  private tellOthers(room: Room, client: Client, message: ServerMessage): void {
    for (const member of room.values()) if (member !== client) member.socket.tell(message);
  }

  private iceServers({ arrival: { stunUrls } }: Client, address: string): IceServer[] {
    const stun = stunUrls.length > 0 ? [{ urls: stunUrls }] : [];
    return this.turn ? [...stun, turnServer(this.turn, address)] : stun;
  }
}
