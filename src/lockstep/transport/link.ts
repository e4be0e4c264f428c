import { Assembler, makeFragments, MAX_MESSAGE_BYTES, PING, PONG, type Message } from './framing.ts';
import type { Channel, Connection, ConnectionListener, RtcSignal } from './connection.ts';

/** For the answer to an offer, and again from the answer to an open channel. */
const CONNECT_TIMEOUT_MS = 12_000;
/** Only while no inputs come in: in a match they show that the link lives. */
const PING_INTERVAL_MS = 1000;
/** Past the 3 s after which a match drops a silent peer, as a short outage heals sooner than a new link. */
export const SILENCE_MS = 5000;
/** For a peer that the server has seen go. */
const DOUBT_MS = 1500;
/** Time for the last words to get out. */
const LINGER_MS = 300;
/** Both channels share one congestion window, so inputs wait behind whatever is buffered. */
const MAX_BUFFERED_BYTES = 32 * 1024;
const MAX_QUEUED_BYTES = 2 * MAX_MESSAGE_BYTES;

export type LinkEnd =
  'unanswered' | 'no-route' | 'unsupported' | 'silent' | 'overrun' | 'malformed' | 'closed';

export interface LinkListener {
  signal(signal: RtcSignal): void;
  opened(): void;
  message(message: Message): void;
  fast(bytes: Uint8Array): void;
  /** Once, and not after `destroy` or `closeSoon`. */
  ended(end: LinkEnd): void;
}

/** What a bare connection lacks: time-outs, keep-alives, and messages of any size with back-pressure. */
export class Link {
  state: 'offered' | 'answered' | 'open' | 'closing' | 'closed';
  /** When `state` last changed. */
  sinceMs: number;
  pingMs: number | undefined;
  /** It stayed open for a while, unlike one that the other side hangs up on at once. */
  provedItself = false;
  private readonly connection: Connection;
  private readonly assembler = new Assembler();
  private readonly queue: Uint8Array[] = [];
  private queuedBytes = 0;
  private deadlineMs: number;
  private nextPingMs = 0;
  private pingedMs: number | undefined;

  constructor(
    /** Chosen by the side that offers; signals name it, so those for an earlier link are ignored. */
    readonly id: number,
    state: 'offered' | 'answered',
    connect: (listener: ConnectionListener) => Connection,
    private readonly now: () => number,
    private readonly listener: LinkListener,
  ) {
    this.state = state;
    this.sinceMs = now();
    this.deadlineMs = now() + CONNECT_TIMEOUT_MS;
    this.connection = connect({
      signal: (signal) => listener.signal(signal),
      opened: () => {
        this.enter('open', SILENCE_MS);
        listener.opened();
      },
      received: (channel, bytes) => this.receive(channel, bytes),
      closed: (unsupported) => this.end(unsupported ? 'unsupported' : this.failure('closed')),
    });
  }

  get pending(): boolean {
    return this.state === 'offered' || this.state === 'answered';
  }

  /** Nothing has come in for half of the time that a link may be silent. */
  get faltering(): boolean {
    return this.state === 'open' && this.deadlineMs - this.now() < SILENCE_MS / 2;
  }

  signal(signal: RtcSignal): void {
    if (signal.type === 'answer') {
      if (this.state !== 'offered') return;
      this.enter('answered', CONNECT_TIMEOUT_MS);
    }
    this.connection.signal(signal);
  }

  sendFast(bytes: Uint8Array): void {
    if (this.state === 'open') this.connection.send('fast', bytes);
  }

  send(message: Message): void {
    if (this.state !== 'open' || this.queuedBytes > MAX_QUEUED_BYTES) return;
    for (const fragment of makeFragments(message)) {
      this.queue.push(fragment);
      this.queuedBytes += fragment.length;
    }
    this.pump();
  }

  /** The link ends soon unless the other side shows life. */
  doubt(): void {
    if (this.state !== 'open') return;
    this.deadlineMs = Math.min(this.deadlineMs, this.now() + DOUBT_MS);
    this.nextPingMs = 0;
  }

  tick(): void {
    const nowMs = this.now();
    if (this.queuedBytes > MAX_QUEUED_BYTES) return this.end('overrun');
    if (nowMs >= this.deadlineMs) return this.end(this.failure('silent'));
    this.pump();
    if (this.state !== 'open' || nowMs < this.nextPingMs) return;
    this.nextPingMs = nowMs + PING_INTERVAL_MS;
    this.pingedMs ??= nowMs;
    this.connection.send('reliable', Uint8Array.of(PING));
  }

  closeSoon(): void {
    if (this.state === 'open') this.enter('closing', LINGER_MS);
    else if (this.state !== 'closing') this.destroy();
  }

  destroy(): void {
    this.enter('closed', Infinity);
    this.connection.destroy();
  }

  private enter(state: Link['state'], timeoutMs: number): void {
    this.state = state;
    this.sinceMs = this.now();
    this.deadlineMs = this.sinceMs + timeoutMs;
  }

  private failure(onceOpen: LinkEnd): LinkEnd {
    return this.state === 'offered' ? 'unanswered' : this.state === 'answered' ? 'no-route' : onceOpen;
  }

  private end(end: LinkEnd): void {
    const expected = this.state === 'closing' || this.state === 'closed';
    this.destroy();
    if (!expected) this.listener.ended(end);
  }

  private pump(): void {
    if (this.queue.length === 0) return;
    // Read once: a buffer that drains as fast as it fills would keep this loop going, and inputs waiting.
    let bufferedBytes = this.connection.bufferedBytes();
    while (this.queue.length > 0 && bufferedBytes < MAX_BUFFERED_BYTES) {
      const fragment = this.queue.shift()!;
      bufferedBytes += fragment.length;
      this.queuedBytes -= fragment.length;
      this.connection.send('reliable', fragment);
    }
  }

  private receive(channel: Channel, bytes: Uint8Array): void {
    if (this.state !== 'open') return;
    const nowMs = this.now();
    this.deadlineMs = nowMs + SILENCE_MS;
    this.provedItself ||= nowMs - this.sinceMs > PING_INTERVAL_MS;
    if (channel === 'fast') {
      this.nextPingMs = nowMs + PING_INTERVAL_MS;
      this.listener.fast(bytes);
    } else if (bytes[0] === PING) {
      // A flood of pings must not fill the buffer; while it is full, the data in it shows life anyway.
      if (this.connection.bufferedBytes() < 2 * MAX_BUFFERED_BYTES)
        this.connection.send('reliable', Uint8Array.of(PONG));
    } else if (bytes[0] === PONG) {
      if (this.pingedMs !== undefined) this.pingMs = Math.round(nowMs - this.pingedMs);
      this.pingedMs = undefined;
    } else {
      const message = this.assembler.add(bytes);
      if (message === 'malformed') this.end(message);
      else if (message !== 'incomplete') this.listener.message(message);
    }
  }
}
