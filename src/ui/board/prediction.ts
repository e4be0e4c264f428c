import type { Simulation } from '../../lockstep/simulation.ts';
import type { GridRenderer } from './game-renderer.ts';
import type { Piece } from './glide.ts';

interface Sighting {
  frame: number;
  piece: Piece;
}

/**
 * The pieces to show. The confirmed state says which there are, and the copies that ran ahead say where. Two
 * things that would hurt to take back are not shown early. A piece that dies only in a copy waits where it was
 * last seen. And where an own piece bites a person who may yet have dodged, both wait on the brink of the bite.
 */
export class Prediction {
  private readonly piecesByFrame = new WeakMap<Simulation, { frame: number; pieces: Piece[] }>();
  /** By id. */
  private shown = new Map<number, Sighting>();

  constructor(private readonly renderer: GridRenderer) {}

  /** The own pieces come last. */
  pieces(confirmed: Simulation, copies: readonly Simulation[], ownSeats: readonly number[]): Piece[] {
    const isOwn = ({ seat }: Piece): boolean => ownSeats.includes(seat);
    const isGuessed = (piece: Piece): boolean => !isOwn(piece) && !confirmed.seats[piece.seat].bot;
    const shown = new Map(
      this.piecesOf(confirmed).map((piece) => [piece.id, { frame: confirmed.frame, piece }]),
    );
    let running = confirmed.outcome ? [] : this.piecesOf(confirmed).filter(({ halted }) => !halted);

    for (const copy of copies) {
      const next = new Map(this.piecesOf(copy).flatMap((piece) => (piece.halted ? [] : [[piece.id, piece]])));
      // The first copy is already due: waiting for it would let another player's late frame hold up this one.
      const rivals = copy === copies[0] ? [] : running.filter(isGuessed);
      for (const biter of running.filter(isOwn).flatMap(({ id }) => next.get(id) ?? [])) {
        const isShorter = ({ id, cells }: Piece): boolean => (next.get(id)?.cells.length ?? 0) < cells.length;
        const hasMoved = biter.cells[0] !== shown.get(biter.id)!.piece.cells[0];
        const victim = rivals.find(
          (rival) => hasMoved && isShorter(rival) && rival.cells.includes(biter.cells[0]),
        );
        if (!victim) continue;
        shown.set(biter.id, { frame: copy.frame, piece: { ...biter, tentative: true } });
        running = running.filter(({ id }) => id !== biter.id && id !== victim.id);
      }
      for (const { id } of running) {
        const [piece, former] = [next.get(id), this.shown.get(id)];
        if (piece) shown.set(id, { frame: copy.frame, piece });
        else if (former && former.frame > shown.get(id)!.frame) shown.set(id, former);
      }
      running = running.flatMap(({ id }) => next.get(id) ?? []);
    }
    this.shown = shown;
    return [...shown.values()].map(({ piece }) => piece).sort((a, b) => Number(isOwn(a)) - Number(isOwn(b)));
  }

  private piecesOf(simulation: Simulation): Piece[] {
    const { frame, state, settings } = simulation;
    let known = this.piecesByFrame.get(simulation);
    if (known?.frame !== frame) {
      this.piecesByFrame.set(simulation, (known = { frame, pieces: this.renderer.pieces(state, settings) }));
    }
    return known.pieces;
  }
}
