import { FRAME_MS, MAX_PLAYING_PEERS } from '../limits.ts';
import type { Admissions } from './admissions.ts';
import { Malformed } from './bytes.ts';
import type { Context } from './context.ts';
import type { Group } from './group.ts';
import type { Message, Tail } from './messages.ts';
import { PATIENCE_MS, type Partner } from './partner.ts';
import { WINDOW_FRAMES } from './streams.ts';
import { keptSeats, nextView } from './view.ts';

/** Any message may be lost with its link, so each is repeated until it has had its effect. */
const RETRY_MS = 250;

/** On top of two round trips: time for a decision to reach a joiner, and its input to come back. */
const JOIN_SLACK_FRAMES = 15;
const MAX_HOLD_FRAMES = 90;

interface Round {
  proposal: Message<'propose'>;
  joiner: Message<'join'> | undefined;
  answers: Map<Partner, Message<'answer'>>;
  startedAtMs: number;
  sentAtMs: number;
}

/**
 * The one agreement in the protocol: who is in the next view. A proposer needs an answer from everyone it
 * keeps, and to answer is to shun everyone left out, so two decisions for one view never share a member.
 */
export class Membership {
  /** Nothing past this frame is confirmed in this view, because a joiner may be due there. */
  holdFrame = Infinity;
  private round: Round | undefined;
  private attempts = 0;
  /** A member is at most one view behind, since the next decision needs its answer. */
  private lastDecision: Message<'decision'> | undefined;

  constructor(
    private readonly context: Context,
    private readonly group: Group,
    private readonly admissions: Admissions,
  ) {}

  tick(): void {
    this.passOnDecision();
    const { nowMs } = this.context;
    const { partners, own } = this.group;
    const out = partners.filter((partner) => this.isOut(partner));
    if (partners.some((partner) => partner.stream.id < own.stream.id && !out.includes(partner))) return;

    if (out.length > (this.round?.proposal.leftOut.length ?? 0)) {
      // A peer that has gone deaf loses everyone within moments. Were it to propose at the first loss, the
      // others would shun each other on its word, so it waits until each partner is either heard or out.
      if (partners.some((partner) => !out.includes(partner) && !partner.isInTouch(nowMs))) return;
      if (this.round) this.context.recovered('round-restarted');
      this.propose(out, undefined);
    } else if (!this.round) {
      const joiner = this.admissions.next();
      if (joiner) this.propose([], joiner);
    }
    this.pressOn();
  }

  onProposal(proposer: Partner, { viewId, attempt, leftOut, admits }: Message<'propose'>): void {
    const { view, partners, own } = this.group;
    if (viewId !== view.id) return;
    const out = partners.filter(({ stream }) => leftOut.includes(stream.id));
    const seniors = partners.filter(({ stream }) => stream.id < proposer.stream.id);
    if (
      own.stream.id < proposer.stream.id ||
      out.includes(proposer) ||
      seniors.some((p) => !out.includes(p))
    ) {
      throw new Malformed('a proposal from a peer that is not the most senior in it');
    }
    // One peer's bad link must not unseat a leader, nor let a leader evict those whom the others hear well.
    const { nowMs } = this.context;
    if (!(proposer.isDoubted(nowMs) ? out : seniors).every((partner) => partner.isDoubted(nowMs))) return;
    this.promise(out, admits);
    this.group.tell(proposer, this.answer(attempt));
  }

  onAnswer(partner: Partner, answer: Message<'answer'>): void {
    const { round } = this;
    if (!round || answer.viewId !== this.group.view.id || answer.attempt !== round.proposal.attempt) return;
    const horizon = this.context.confirmed + WINDOW_FRAMES;
    const frames = [answer.holdFrame, ...answer.tails.map((tail) => tail.lastFrame)];
    if (frames.some((frame) => frame > horizon)) throw new Malformed('an answer from the far future');
    // Whoever it shunned for an earlier proposer cannot be kept either; the next tick restarts the round.
    for (const { stream } of answer.tails) {
      const shunned = this.group.byId(stream);
      if (shunned) shunned.shunned = true;
    }
    round.answers.set(partner, answer);
  }

  onDecision(sender: Partner, decision: Message<'decision'>): void {
    if (decision.viewId !== this.group.view.id) return;
    if (!this.wasPromised(decision)) throw new Malformed('a decision that this peer never answered for');
    if (sender.stream.id !== decision.proposer) this.context.recovered('decision-passed-on');
    this.apply(decision);
  }

  private isOut(partner: Partner): boolean {
    const { round } = this;
    const { nowMs } = this.context;
    if (partner.shunned || partner.suspicion(nowMs)) return true;
    return round !== undefined && nowMs - round.startedAtMs > PATIENCE_MS && !round.answers.has(partner);
  }

  private propose(out: Partner[], joiner: Message<'join'> | undefined): void {
    const admits = joiner !== undefined;
    this.promise(out, admits);
    const leftOut = out.map(({ stream }) => stream.id);
    this.round = {
      proposal: { kind: 'propose', viewId: this.group.view.id, attempt: ++this.attempts, leftOut, admits },
      joiner,
      answers: new Map(),
      startedAtMs: this.context.nowMs,
      sentAtMs: -Infinity,
    };
  }

  private pressOn(): void {
    const { round } = this;
    if (!round) return;
    const kept = this.group.partners.filter((partner) => !partner.shunned);
    const unanswered = kept.filter((partner) => !round.answers.has(partner));
    if (unanswered.length === 0) {
      const decision = this.decide(round);
      for (const partner of kept) this.sendDecision(partner, decision);
      this.apply(decision);
    } else if (this.context.nowMs - round.sentAtMs >= RETRY_MS) {
      round.sentAtMs = this.context.nowMs;
      for (const partner of unanswered) this.group.tell(partner, round.proposal);
    }
  }

  private promise(out: Partner[], admits: boolean): void {
    for (const partner of out) partner.shunned = true;
    if (!admits || this.holdFrame < Infinity) return;
    const pingMs = Math.max(0, ...this.group.partners.map((partner) => partner.pingMs ?? 0));
    const frames = Math.min(MAX_HOLD_FRAMES, JOIN_SLACK_FRAMES + Math.ceil((2 * pingMs) / FRAME_MS));
    this.holdFrame = this.context.confirmed + frames;
  }

  private answer(attempt: number): Message<'answer'> {
    return {
      kind: 'answer',
      viewId: this.group.view.id,
      attempt,
      confirmed: this.context.confirmed,
      holdFrame: this.holdFrame < Infinity ? this.holdFrame : 0,
      tails: this.group.partners.filter((partner) => partner.shunned).map(({ buffer }) => buffer.tail()),
    };
  }

  private decide({ proposal, answers, joiner }: Round): Message<'decision'> {
    const all = [this.answer(proposal.attempt), ...answers.values()];
    const tails = all.flatMap((answer) => answer.tails);
    // The highest frame, because the survivor that holds it may already have confirmed it.
    const longest = (id: number): Tail =>
      tails.filter((tail) => tail.stream === id).reduce((a, b) => (b.lastFrame > a.lastFrame ? b : a));
    const decision: Message<'decision'> = {
      kind: 'decision',
      viewId: proposal.viewId,
      proposer: this.group.own.stream.id,
      ended: proposal.leftOut.map(longest),
      floor: Math.min(...all.map((answer) => answer.confirmed)),
    };
    if (!joiner) return decision;
    const firstFrame = Math.max(...all.map((answer) => answer.holdFrame)) + 1;
    const { address, ticket, names } = joiner;
    return { ...decision, joiner: { address, ticket, names, firstFrame } };
  }

  private wasPromised({ ended, joiner, floor }: Message<'decision'>): boolean {
    const { confirmed } = this.context;
    const { members } = this.group;
    const horizon = confirmed + WINDOW_FRAMES;
    const fits = ({ stream, lastFrame, entries }: Tail): boolean => {
      const partner = this.group.byId(stream);
      if (!partner?.shunned || lastFrame > horizon) return false;
      return lastFrame >= partner.buffer.held && lastFrame - entries.length <= partner.buffer.held;
    };
    if (floor > horizon || !ended.every(fits)) return false;
    if (!joiner) return ended.length > 0;
    const isNew =
      members.length < MAX_PLAYING_PEERS && members.every(({ address }) => address !== joiner.address);
    return isNew && joiner.firstFrame > this.holdFrame && joiner.firstFrame <= horizon;
  }

  private apply(decision: Message<'decision'>): void {
    const { context, group } = this;
    for (const { stream, lastFrame } of decision.ended) {
      const partner = group.byId(stream)!;
      if (lastFrame > partner.buffer.held) context.recovered('tail-filled');
      if (partner.stream === group.members[0]) context.recovered('leader-replaced');
      const reason = partner.suspicion(context.nowMs);
      if (reason && decision.proposer === group.own.stream.id) context.recovered(`dropped-${reason}`);
    }
    if (decision.joiner && group.leads) {
      const hasSeat = keptSeats(group.view.holders, decision.joiner.address).length > 0;
      context.recovered(hasSeat ? 'seat-regained' : 'joined-late');
    }
    group.adopt(nextView(group.view, decision, context.seatLimit));
    for (const partner of group.partners) {
      partner.shunned = false;
      // It may have been held up by those who are now gone.
      if (decision.ended.length > 0) partner.blameMs = 0;
    }
    this.holdFrame = Infinity;
    this.round = undefined;
    this.lastDecision = decision;
  }

  /** A decision stands once anyone has applied it, even if its proposer is gone before telling the rest. */
  private passOnDecision(): void {
    const { lastDecision, context, group } = this;
    if (!lastDecision) return;
    for (const partner of group.partners) {
      const isBehind = partner.report !== undefined && partner.report.viewNumber < group.view.number;
      if (isBehind && !partner.shunned && context.nowMs - partner.decisionSentAtMs >= RETRY_MS) {
        this.sendDecision(partner, lastDecision);
      }
    }
  }

  private sendDecision(partner: Partner, decision: Message<'decision'>): void {
    partner.decisionSentAtMs = this.context.nowMs;
    this.group.tell(partner, decision);
  }
}
