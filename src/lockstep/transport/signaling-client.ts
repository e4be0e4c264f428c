import {
  LIMITS,
  parseMessage,
  ServerMessageSchema,
  SIGNALING_VERSION,
  signalUrl,
  type ClientMessage,
  type IceServer,
  type Refusal,
  type ServerMessage,
} from '../../../signaling/protocol.ts';
import type { PeerId } from '../peer-id.ts';
import type { ServerOptions } from '../session/options.ts';

/** From opening a socket to its welcome. */
const CONNECT_TIMEOUT_MS = 8000;
const PROBE_TIMEOUT_MS = 2500;
/** Retries start quickly and slow to this, plus up to half as much, so that a crowd comes back spread out. */
const FIRST_RETRY_MS = 125;
const RETRY_MS = 1000;
/** A server that has been away for this many tries is not just restarting. */
const EAGER_RETRIES = 60;
const IDLE_RETRY_MS = 4000;

export type ServerFailure = Refusal | 'unreachable';

/** Just after a restart the server is away, or its rooms are. */
export function mayBeRestart(failure: ServerFailure): boolean {
  return failure === 'unreachable' || failure === 'unknown-room';
}

export interface Identity {
  code: string;
  secret: string;
  load: string;
}

export interface SignalingListener {
  /** Whether this peer holds the room, and so may open it on a server that does not know it. */
  holdsRoom(): boolean;
  /** A socket has ended or was refused. Unless the client is closed now, it tries again. */
  failed(reason: ServerFailure): void;
  message(message: ServerMessage): void;
}

/** Keeps a socket to the signaling server open, and knows who else has one in this room. */
export class SignalingClient {
  status: 'connecting' | 'online' | 'offline' = 'connecting';
  /** The others, oldest first; empty unless online. */
  roster: PeerId[] = [];
  iceServers: IceServer[] = [];
  lanOrigin: string | undefined;
  private socket: WebSocket | undefined;
  /** When to give up on the socket, or without one, when to open the next. */
  private deadlineMs = 0;
  private probedMs = -Infinity;
  private failures = 0;
  private nowMs = 0;

  constructor(
    private readonly options: ServerOptions & { random: () => number },
    private readonly identity: Identity,
    private readonly listener: SignalingListener,
  ) {}

  tick(nowMs: number): void {
    this.nowMs = nowMs;
    if (nowMs < this.deadlineMs) return;
    if (this.socket) this.fail('unreachable');
    else this.connect();
  }

  send(message: ClientMessage): void {
    if (this.status === 'online') this.socket!.send(JSON.stringify(message));
  }

  /** After a change of network a socket is dead without saying so. This finds out soon. */
  probe(): void {
    if (this.status !== 'online' || this.nowMs - this.probedMs <= PROBE_TIMEOUT_MS) return;
    this.probedMs = this.nowMs;
    this.deadlineMs = this.nowMs + PROBE_TIMEOUT_MS;
    this.send({ type: 'ping' });
  }

  close(): void {
    const { socket } = this;
    this.socket = undefined;
    this.deadlineMs = Infinity;
    this.status = 'offline';
    this.roster = [];
    socket?.close();
  }

  private connect(): void {
    const { code, secret, load } = this.identity;
    let socket: WebSocket;
    try {
      socket = new this.options.platform.WebSocket(signalUrl(this.options.serverUrl, code));
    } catch {
      // Such as a page that was opened from a file, or a plain socket from a secure page.
      return this.fail('unreachable');
    }
    this.socket = socket;
    this.deadlineMs = this.nowMs + CONNECT_TIMEOUT_MS;
    socket.onopen = () => {
      const create = this.listener.holdsRoom();
      const hello: ClientMessage = { type: 'hello', version: SIGNALING_VERSION, secret, load, create };
      socket.send(JSON.stringify(hello));
    };
    socket.onclose = socket.onerror = () => {
      if (socket === this.socket) this.fail('unreachable');
    };
    socket.onmessage = ({ data }) => {
      const message = socket === this.socket && parseMessage(ServerMessageSchema, data);
      if (message) this.receive(message);
    };
  }

  private receive(message: ServerMessage): void {
    this.deadlineMs = this.nowMs + LIMITS.silenceMs;
    switch (message.type) {
      case 'refused':
        return this.fail(message.reason);
      case 'ping':
        return this.send({ type: 'pong' });
      case 'welcome':
        this.status = 'online';
        this.failures = 0;
        this.roster = message.members;
        this.iceServers = message.iceServers;
        this.lanOrigin = message.lanOrigin;
        break;
      case 'ice':
        this.iceServers = message.iceServers;
        break;
      case 'joined':
        if (!this.roster.includes(message.address)) this.roster.push(message.address);
        break;
      case 'left':
        this.roster = this.roster.filter((address) => address !== message.address);
    }
    this.listener.message(message);
  }

  private fail(reason: ServerFailure): void {
    this.close();
    const tries = ++this.failures;
    const eager = tries <= EAGER_RETRIES && mayBeRestart(reason);
    const waitMs = eager ? Math.min(RETRY_MS, FIRST_RETRY_MS * 2 ** tries) : IDLE_RETRY_MS;
    this.deadlineMs = this.nowMs + waitMs * (1 + this.options.random() / 2 ** 33);
    this.listener.failed(reason);
  }
}
