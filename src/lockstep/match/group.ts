import type { Context } from './context.ts';
import type { MemberMessage, Stream, View } from './messages.ts';
import { Partner } from './partner.ts';
import { Streams, type StreamBuffer } from './streams.ts';
import type { PeerId } from '../peer-id.ts';
import { membersOf } from './view.ts';
import { isInputPacket, makePacket } from './wire.ts';

/** After this long with nothing on the direct link, a third peer is asked to forward. */
const DIRECT_SILENCE_MS = 500;

/** Reports come four times a second, so one this old means that several were lost. */
const STALE_REPORT_MS = 1200;

/** With no word on which relay gets through, each is tried for this long. */
const RELAY_TRIAL_MS = 400;

/** The members of this peer's view, and the routes to them. */
export class Group {
  readonly streams: Streams;
  readonly own: StreamBuffer;
  /** In order of seniority, like `partners`, but with this peer. */
  members: Stream[] = [];
  partners: Partner[] = [];

  constructor(
    private readonly context: Context,
    view: View,
  ) {
    this.streams = new Streams(view, context.recording.log);
    this.own = this.streams.bufferOf(membersOf(view).find(({ address }) => address === context.self)!.id)!;
    this.adopt(view);
  }

  get view(): View {
    return this.streams.view;
  }

  get leads(): boolean {
    return this.members[0] === this.own.stream;
  }

  adopt(view: View): void {
    const { recording, plan, nowMs } = this.context;
    this.streams.adopt(view, recording.log);
    this.members = membersOf(view);
    this.partners = this.members
      .filter((stream) => stream !== this.own.stream)
      .map(
        ({ id }) => this.byId(id) ?? new Partner(this.streams.bufferOf(id)!, this.own.stream, plan.id, nowMs),
      );
  }

  byId(id: number): Partner | undefined {
    return this.partners.find((partner) => partner.stream.id === id);
  }

  byAddress(address: PeerId): Partner | undefined {
    return this.partners.find((partner) => partner.stream.address === address);
  }

  hearsDirectly(partner: Partner): boolean {
    const { nowMs, links } = this.context;
    return nowMs - partner.heardDirectlyAtMs <= DIRECT_SILENCE_MS && links.has(partner.stream.address);
  }

  /** Whether `listener` has lately said that it hears the stream `id` directly. */
  reportsHearing(listener: Partner, id: number): boolean {
    return this.context.nowMs - listener.reportAtMs <= STALE_REPORT_MS && listener.hears.includes(id);
  }

  tell(partner: Partner, message: MemberMessage): void {
    this.send(partner, makePacket({ kind: 'member', tag: partner.tagOut, message }));
  }

  /** The direct link is always tried too, which is how its return is noticed. */
  send(partner: Partner, bytes: Uint8Array): void {
    const channel = isInputPacket(bytes) ? 'fast' : 'reliable';
    this.context.send(partner.stream.address, channel, bytes);
    const relay = this.isDirect(partner) ? undefined : this.relayTo(partner);
    if (!relay) return;
    const envelope = makePacket({ kind: 'forward', stream: partner.stream.id, inner: bytes });
    this.context.send(relay.stream.address, channel, envelope);
  }

  /** Passes on what one partner sent for another. */
  relay(from: Partner, toId: number, inner: Uint8Array): void {
    const to = this.byId(toId);
    if (!to || to === from) return;
    const envelope = makePacket({ kind: 'forwarded', stream: from.stream.id, inner });
    this.context.send(to.stream.address, isInputPacket(inner) ? 'fast' : 'reliable', envelope);
  }

  private isDirect(partner: Partner): boolean {
    return this.hearsDirectly(partner) && this.reportsHearing(partner, this.own.stream.id);
  }

  private relayTo(target: Partner): Partner | undefined {
    const { nowMs, links } = this.context;
    const relays = this.partners.filter(
      (relay) =>
        relay !== target &&
        !relay.shunned &&
        links.has(relay.stream.address) &&
        this.reportsHearing(relay, this.own.stream.id),
    );
    const proven = relays.filter((relay) => this.reportsHearing(target, relay.stream.id));
    if (proven.length > 0)
      return proven.reduce((a, b) => ((b.pingMs ?? Infinity) < 0.8 * (a.pingMs ?? 0) ? b : a));
    const likely = relays.filter((relay) => this.reportsHearing(relay, target.stream.id));
    const choices = likely.length > 0 ? likely : relays;
    return choices[Math.floor(Math.abs(nowMs) / RELAY_TRIAL_MS) % choices.length];
  }
}
