import { placesAt, type Point } from './geometry.ts';
import type { Glide } from './glide.ts';
import type { Scene } from './game-renderer.ts';
import { NIGHT, PANEL, WHITE } from './palette.ts';
import { ring } from './pen.ts';
import type { Stage } from './stage.ts';

/** Plates and veils let the board show through: `#rrggbb` takes these as its opacity. */
const FAINT = '70';
const STRONG = 'a0';
const NAME_EMS = 8;

function headOf({ grid }: Stage, { path, head }: Glide): Point {
  return placesAt(grid, path, head)[0];
}

/** Above the head, or below it where the board ends. */
function besideHead(stage: Stage, glide: Glide, gapCells: number): Point {
  const [x, y] = headOf(stage, glide);
  const offset = gapCells + stage.em * 0.75;
  return [x, y < offset ? y + offset : y - offset];
}

/** Too small for a piece to be found by anything but its name. */
export function hasTinyCells({ em }: Stage): boolean {
  return em > 1.4;
}

export function paintNames(stage: Stage, { glides, ownSeats, simulation }: Scene): void {
  const places = glides.map((glide) => besideHead(stage, glide, 0.65));
  for (const [
    index,
    {
      piece: { seat },
    },
  ] of glides.entries()) {
    const [x, y] = places[index];
    // Of two names in one place only the later shows, and the own ones come last.
    if (places.slice(index + 1).some((other) => Math.hypot((other[0] - x) / 3, other[1] - y) < stage.em))
      continue;

    const own = ownSeats.includes(seat);
    const beacon = own && hasTinyCells(stage);
    stage.text(own && ownSeats.length === 1 ? 'You' : simulation.seats[seat].name, [x, y], {
      size: own ? 1 : 0.9,
      colour: beacon ? PANEL : own ? WHITE : '#cdd5e4',
      plate: beacon ? WHITE : NIGHT + STRONG,
      maxEms: NAME_EMS,
    });
  }
}

/** Dims all but the own pieces, and counts down to the start. */
export function paintCountdown(stage: Stage, scene: Scene, leftMs: number, still: boolean): void {
  const { glides, ownSeats, simulation } = scene;
  const { width, height } = stage.grid;
  const own = glides.filter(({ piece }) => ownSeats.includes(piece.seat));
  paintNames(stage, { ...scene, glides: glides.filter((glide) => !own.includes(glide)) });
  const radius = Math.max(1.5, stage.em * 2);
  const beat = still ? 0 : ((leftMs % 1000) / 1000) ** 3;
  const everything = (path: CanvasPath): void => path.rect(-width, -height, 3 * width, 3 * height);
  stage.draw((pen) => {
    for (const glide of own) {
      pen.beginPath();
      everything(pen);
      const [x, y] = headOf(stage, glide);
      pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
      pen.clip('evenodd');
    }
    pen.fillStyle = NIGHT + FAINT;
    pen.beginPath();
    everything(pen);
    pen.fill();
  });
  for (const glide of own) {
    stage.draw((pen) => ring(pen, WHITE, stage.em * 0.2, radius * (1 + beat * 0.6), ...headOf(stage, glide)));
    const name = own.length === 1 ? 'You' : simulation.seats[glide.piece.seat].name;
    stage.text(name, besideHead(stage, glide, radius + stage.em * 0.6), {
      size: 1.4,
      colour: PANEL,
      plate: WHITE,
      maxEms: NAME_EMS,
    });
  }
  stage.text(`${Math.ceil(leftMs / 1000)}`, [(width - 1) / 2, clearRow(stage, own)], {
    size: 4.5 + beat,
    plate: PANEL + STRONG,
  });
}

/** The row, of three, at which something in the middle of the board is furthest from these pieces. */
export function clearRow(stage: Stage, glides: readonly Glide[]): number {
  const { width, height } = stage.grid;
  const room = (row: number): number =>
    Math.min(
      height / 3,
      ...glides.map((glide) => {
        const [x, y] = headOf(stage, glide);
        return Math.hypot(x - width / 2, y - row);
      }),
    );
  return [0.5, 0.2, 0.8].map((share) => (height - 1) * share).sort((a, b) => room(b) - room(a))[0];
}
