import type { State } from '../../lockstep/game.ts';
import { FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import { ignoreCue, type Simulation } from '../../lockstep/simulation.ts';
import { copyState } from '../../lockstep/state.ts';
import type { GridRenderer } from './game-renderer.ts';
import type { Piece } from './glide.ts';

/** A guess further ahead than this is mostly wrong, and the work for each paint stays bounded. */
const MAX_LEAD_FRAMES = FRAMES_PER_SECOND;

type Inputs = readonly (readonly number[])[];

/**
 * The pieces to show: everyone else's as confirmed, and the own ones from a throw-away copy of the state that
 * has run through the inputs still on their way. Nothing but those pieces ever leaves the copy.
 */
export class Prediction {
  private copy: State | undefined;
  /** By id: each own piece at the furthest frame of play at which a copy had it in play. */
  private leads = new Map<number, { frame: number; piece: Piece }>();
  /** The frames of play that have been seen: unlike the match's frame, it stands still in a pause. */
  private played = 0;
  private frame = 0;
  private key = '';
  private shown: Piece[] = [];

  constructor(
    private readonly renderer: GridRenderer,
    private readonly simulation: Simulation,
  ) {}

  /** The own pieces come last. The list is the same object until something changes. */
  pieces(ownSeats: readonly number[], pending: Inputs): readonly Piece[] {
    const { frame, state, settings, paused, outcome } = this.simulation;
    const key = `${frame} ${ownSeats} ${pending.join(' ')}`;
    if (key === this.key) return this.shown;
    this.key = key;
    if (!paused) this.played += frame - this.frame;
    this.frame = frame;

    const confirmed = this.renderer.pieces(state, settings);
    const own = confirmed.filter(({ seat }) => ownSeats.includes(seat));
    const inPlay = outcome ? [] : own.filter((piece) => !piece.halted);
    // A piece waits where it is while a copy sees it die, or the match is paused: stepping back would show.
    const earlier = this.leads;
    this.leads = new Map();
    for (const { id } of inPlay) {
      const lead = earlier.get(id);
      if (lead && lead.frame > this.played) this.leads.set(id, lead);
    }
    if (!paused) this.runAhead(inPlay, ownSeats, pending.slice(0, MAX_LEAD_FRAMES));

    this.shown = [
      ...confirmed.filter((piece) => !own.includes(piece)),
      ...own.map((piece) => this.leads.get(piece.id)?.piece ?? piece),
    ];
    return this.shown;
  }

  private runAhead(inPlay: Piece[], ownSeats: readonly number[], pending: Inputs): void {
    if (inPlay.length === 0 || pending.length === 0) return;
    const { game, state, settings, seats } = this.simulation;
    const copy = (this.copy = copyState(state, this.copy));
    let frame = this.played;
    for (const ownInputs of pending) {
      // Others are taken to press nothing, so chance may fall otherwise than it will. Letting wild snakes
      // move all the same misplaces the own snake several times less often than holding them still.
      const inputs = seats.map((_, seat) => ownInputs[ownSeats.indexOf(seat)] ?? 0);
      game.step(copy, inputs, settings, ignoreCue);
      frame++;
      inPlay = this.renderer
        .pieces(copy, settings, ownSeats)
        .filter((piece) => !piece.halted && inPlay.some(({ id }) => id === piece.id));
      for (const piece of inPlay) {
        if (frame >= (this.leads.get(piece.id)?.frame ?? 0)) this.leads.set(piece.id, { frame, piece });
      }
      if (inPlay.length === 0 || game.outcome(copy, settings)) return;
    }
  }
}
