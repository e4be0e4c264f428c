import type { Frame } from '../frame.ts';
import type { Cue, Game } from '../game.ts';
import { Recording } from '../log.ts';
import type { OpenMessage } from './messages.ts';
import type { PeerId } from '../peer-id.ts';
import type { MatchEvent, MatchOptions, MatchPlan, Packet, RecoveryPath } from './types.ts';
import { makePacket } from './wire.ts';

/** What the parts of one peer's match share, whether it is playing or following. */
export class Context {
  readonly game: Game;
  readonly plan: MatchPlan;
  readonly self: PeerId;
  readonly readInput: (localSeat: number) => number;
  /** The most seats that this match can come to have. */
  readonly seatLimit: number;

  nowMs: number;
  recording: Recording;
  /** The players at this device who want a seat. */
  names: string[];
  /** Counts this peer's attempts to join. */
  ticket = 0;
  /** Counts its subscriptions to a log, so that an earlier one's frames are told apart. */
  subscriptions = 0;
  locked = false;
  stalls = 0;
  desyncs = 0;
  readonly links = new Set<PeerId>();
  readonly ignored = new Set<PeerId>();
  packets: Packet[] = [];
  events: MatchEvent[] = [];

  constructor({ game, plan, self, readInput, nowMs, recording, names }: MatchOptions) {
    this.game = game;
    this.plan = plan;
    this.self = self;
    this.readInput = readInput;
    this.nowMs = nowMs;
    this.names = names;
    this.recording = recording ?? this.newRecording();
    this.seatLimit = game.joinsLate ? game.seatLimit(plan.setup.settings) : plan.setup.seats.length;
  }

  get confirmed(): number {
    return this.recording.log.length;
  }

  newRecording(): Recording {
    return new Recording(this.game, this.plan.setup);
  }

  /** Applies a frame that is due on screen. */
  show(frame: Frame): void {
    const cues: Cue[] = [];
    this.recording.advance(frame, (cue) => cues.push(cue));
    this.events.push({ kind: 'frame', frame: this.confirmed, hash: this.recording.simulation.hash, cues });
  }

  send(to: PeerId, channel: Packet['channel'], bytes: Uint8Array): void {
    if (this.links.has(to)) this.packets.push({ to, channel, bytes });
  }

  tell(to: PeerId, message: OpenMessage): void {
    this.send(to, 'reliable', makePacket({ kind: 'open', message }));
  }

  recovered(path: RecoveryPath): void {
    this.events.push({ kind: 'recovery', path });
  }
}
