import type { Duplex } from 'node:stream';
import { WebSocket } from 'ws';
import type { Refusal, ServerMessage } from './protocol.ts';

export const CLOSE_GOING_AWAY = 1001;
const CLOSE_POLICY_VIOLATION = 1008;
const CLOSE_TOO_BIG = 1009;

/** An offer and its candidates from everyone else in a full room. */
const BACKLOG_BYTES = 256 * 1024;

const uncork = (stream: Duplex): void => stream.uncork();

/** A WebSocket that speaks the protocol, and holds only so much for a client that does not read. */
export class SignalSocket extends WebSocket {
  /** The connection underneath, which ws keeps to itself. */
  declare stream: Duplex;

  tell(message: ServerMessage): void {
    if (this.readyState !== WebSocket.OPEN) return;
    // Signals go first, so that another member's flood cannot cost a slow reader its socket.
    if (message.type === 'signal' && this.bufferedAmount > BACKLOG_BYTES) return;
    if (this.bufferedAmount > 2 * BACKLOG_BYTES) return this.terminate();
    // Candidates come in bursts, and one system call for the burst is most of the saving to be had.
    if (!this.stream.writableCorked) {
      this.stream.cork();
      process.nextTick(uncork, this.stream);
    }
    this.send(JSON.stringify(message));
  }

  refuse(reason: Refusal, closeCode = CLOSE_POLICY_VIOLATION): void {
    if (this.readyState !== WebSocket.OPEN) return;
    this.tell({ type: 'refused', reason });
    super.close(closeCode, reason);
    this.emit('refused', reason);
  }

  /** ws calls this on seeing an oversized frame's header, before any event: the only chance to say why. */
  override close(code?: number, reason?: string | Buffer): void {
    if (code === CLOSE_TOO_BIG && this.readyState === WebSocket.OPEN) this.refuse('too-large', code);
    else super.close(code, reason);
  }
}
