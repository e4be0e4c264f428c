import type { ChromaSnakeSettings } from '../../sim/chroma-snake/settings.ts';
import {
  isAlive,
  isBorderWarning,
  POISON,
  respawnFramesLeft,
  STOP,
  type ChromaSnakeState,
} from '../../sim/chroma-snake/state.ts';
import { paintBody, type Skin } from '../board/pieces.ts';

import type { Scene } from '../board/game-renderer.ts';
import { blend, COLOUR_MARKS, GOLD, GREY, NIGHT, VENOM, WALL, WHITE } from '../board/palette.ts';
import { outline, type Pen } from '../board/pen.ts';
import type { Stage } from '../board/stage.ts';
import { mutedFill, paintWildlife } from './chroma-snake-wildlife.ts';
import { secondsOf } from './wording.ts';

type SnakeScene = Scene<ChromaSnakeState, ChromaSnakeSettings>;

/** By mode. */
export const BORDER_WORDS = ['solid', 'poison', 'open'];

const TUBE_FILLS = new Map(COLOUR_MARKS.map((mark) => [mark, blend(mark.fill, 0.36)]));
const RIM_FILLS = new Map(COLOUR_MARKS.map((mark) => [mark, mutedFill(mark)]));
const SKIN: Skin = {
  tube: (mark) => TUBE_FILLS.get(mark)!,
  bead: ({ fill }) => fill,
  rim: (mark) => RIM_FILLS.get(mark)!,
};

export function paint(stage: Stage, { simulation, ahead, glides, ownSeats, fraction }: SnakeScene): void {
  const { state, settings } = simulation;
  stage.backdrop.scenery(`${state.border}`, (pen) => paintBorder(pen, stage, state.border));
  paintWildlife(stage, ahead, settings, fraction);
  for (const glide of glides) paintBody(stage, glide, SKIN, ownSeats.includes(glide.piece.seat));
}

/** Told apart by form as well as colour: a plain bar, a row of teeth, or arrows that lead out. */
function paintBorder(pen: Pen, { grid: { width, height }, layout }: Stage, mode: number): void {
  const depth = layout.margin / layout.cellPx;
  for (let side = 0; side < 4; side++) {
    const [length, across] = side % 2 ? [height, width] : [width, height];
    const count = Math.round(length / (depth * 2));
    const pitch = length / count;
    pen.save();
    pen.translate((width - 1) / 2, (height - 1) / 2);
    pen.rotate((side * Math.PI) / 2);
    pen.translate(-length / 2, -across / 2);
    pen.fillStyle = mode === STOP ? WALL : mode === POISON ? blend(VENOM, 0.16) : NIGHT;
    // Each side takes the corner at its end.
    pen.fillRect(0, -depth, length + depth, depth);
    pen.fillStyle = mode === STOP ? GREY : VENOM;
    if (mode === STOP) pen.fillRect(0, -depth * 0.15, length + depth * 0.15, depth * 0.15);
    for (let x = pitch / 2; x < length && mode !== STOP; x += pitch) {
      if (mode === POISON) pen.fill(new Path2D(`M${x} 0l${-pitch / 2} ${-depth}h${pitch}Z`));
      else
        outline(
          pen,
          blend(WHITE, 0.45),
          depth * 0.13,
          `M${x - depth * 0.3} ${-depth * 0.35}l${depth * 0.3} ${-depth * 0.3} ${depth * 0.3} ${depth * 0.3}`,
        );
    }
    pen.restore();
  }
}

export function paintNotices(
  { overlay }: Stage,
  { simulation: { state, seats }, ownSeats, blink }: SnakeScene,
): void {
  if (state.ended) return;
  const middle = (overlay.width - 1) / 2;
  if (isBorderWarning(state)) {
    const edge = `M-.5-.5h${overlay.width}v${overlay.height}H-.5Z`;
    if (blink) overlay.draw((pen) => outline(pen, GOLD, overlay.em * 0.3, edge));
    const text = `Border turns ${BORDER_WORDS[state.nextBorder]} in ${secondsOf(state.borderFramesLeft)}`;
    overlay.text(text, [middle, -0.5 - overlay.em], { colour: NIGHT, plate: GOLD });
  }
  ownSeats
    .filter((seat) => seat < state.seats && !isAlive(state, seat))
    .forEach((seat, line) => {
      const seconds = secondsOf(respawnFramesLeft(state, seat));
      const hint = seconds > 0 ? `You can come back in ${seconds}` : 'Press any direction to come back';
      const text = ownSeats.length > 1 ? `${seats[seat].name}: ${hint}` : hint;
      overlay.text(text, [middle, overlay.height * 0.6 - line * overlay.em * 2.4], {
        size: 1.3,
        colour: NIGHT,
        plate: WHITE,
      });
    });
}
