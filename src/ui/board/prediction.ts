import type { Simulation } from '../../lockstep/simulation.ts';
import type { GridRenderer } from './game-renderer.ts';
import type { Piece } from './glide.ts';

/**
 * The pieces to show. The confirmed state says which there are, and the copies that ran ahead say where. A piece
 * that dies only in a copy waits where it was last seen, so no death shows before it is certain.
 */
export class Prediction {
  private readonly piecesByFrame = new WeakMap<Simulation, { frame: number; pieces: Piece[] }>();
  /** By id: each piece as last shown, and the frame that it came from. */
  private shown = new Map<number, { frame: number; piece: Piece }>();

  constructor(private readonly renderer: GridRenderer) {}

  /** The own pieces come last. A piece is the same object until it changes. */
  pieces(confirmed: Simulation, copies: readonly Simulation[], ownSeats: readonly number[]): Piece[] {
    const before = this.shown;
    this.shown = new Map();
    for (const piece of this.piecesOf(confirmed)) {
      let latest = { frame: confirmed.frame, piece };
      for (const copy of piece.halted || confirmed.outcome ? [] : copies) {
        const ahead = this.piecesOf(copy).find(({ id, halted }) => id === piece.id && !halted);
        if (ahead) {
          latest = { frame: copy.frame, piece: ahead };
          continue;
        }
        const former = before.get(piece.id);
        if (former && former.frame > latest.frame) latest = former;
        break;
      }
      this.shown.set(piece.id, latest);
    }
    const isOwn = ({ seat }: Piece): number => Number(ownSeats.includes(seat));
    return [...this.shown.values()].map(({ piece }) => piece).sort((a, b) => isOwn(a) - isOwn(b));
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
