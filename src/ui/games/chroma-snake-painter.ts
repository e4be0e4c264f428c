import { floodDepth } from '../../sim/chroma-snake/flood.ts';
import type { ChromaSnakeSettings } from '../../sim/chroma-snake/settings.ts';
import {
  isAlive,
  isBorderWarning,
  isRules2,
  POISON,
  respawnFramesLeft,
  shieldFramesLeft,
  STOP,
  type ChromaSnakeState,
} from '../../sim/chroma-snake/state.ts';
import type { Grid } from '../../sim/toolkit/grid.ts';
import type { Scene } from '../board/game-renderer.ts';
import { headPlaces } from '../board/glide.ts';
import { blend, COLOUR_MARKS, GOLD, GREY, NIGHT, VENOM, WALL, WHITE } from '../board/palette.ts';
import { disc, outline, ring, type Pen } from '../board/pen.ts';
import { paintBody, type Skin } from '../board/pieces.ts';
import type { Stage } from '../board/stage.ts';
import { mutedFill, paintWildlife } from './chroma-snake-wildlife.ts';
import { BORDER_WORDS, floodNotice, framesLeft } from './chroma-snake-wording.ts';
import { paintLastSeconds, paintOutNotices } from './notices.ts';
import { secondsOf } from './wording.ts';

type SnakeScene = Scene<ChromaSnakeState, ChromaSnakeSettings>;

const WATER = '#9fe6ff';

const TUBE_FILLS = new Map(COLOUR_MARKS.map((mark) => [mark, blend(mark.fill, 0.36)]));
const RIM_FILLS = new Map(COLOUR_MARKS.map((mark) => [mark, mutedFill(mark)]));
const SKIN: Skin = {
  tube: (mark) => TUBE_FILLS.get(mark)!,
  bead: ({ fill }) => fill,
  rim: (mark) => RIM_FILLS.get(mark)!,
};

export function paint(stage: Stage, scene: SnakeScene): void {
  const { simulation, ahead, glides, ownSeats, fraction } = scene;
  const { state, settings } = simulation;
  stage.backdrop.scenery(`${state.border}`, (pen) => paintBorder(pen, stage, state.border));
  paintWildlife(stage, ahead, settings, fraction);
  const depth = isRules2(ahead) ? floodDepth(ahead, settings) : 0;
  if (depth > 0) stage.draw((pen) => paintFlood(pen, ahead, depth));
  for (const glide of glides) paintBody(stage, glide, SKIN, ownSeats.includes(glide.piece.seat));
  paintShields(stage, scene);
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

/** Pale, so that the three colours still read through it. */
function paintFlood(pen: Pen, { width, height }: Grid, depth: number): void {
  const [dryWidth, dryHeight] = [width - 2 * depth, height - 2 * depth];
  pen.translate(-0.5, -0.5);
  pen.fillStyle = WATER + '24';
  if (dryWidth <= 0 || dryHeight <= 0) return pen.fillRect(0, 0, width, height);
  // Four rectangles are filled much sooner than one path with a hole.
  for (const y of [0, height - depth]) pen.fillRect(0, y, width, depth);
  for (const x of [0, width - depth]) pen.fillRect(x, depth, depth, dryHeight);
  outline(pen, WATER + 'b0', 0.12, `M${depth} ${depth}h${dryWidth}v${dryHeight}h${-dryWidth}Z`);
}

/** A bubble, which blinks in its last second. */
function paintShields(stage: Stage, { ahead, glides, blink }: SnakeScene): void {
  for (const glide of glides) {
    const frames = shieldFramesLeft(ahead, glide.piece.seat);
    if (frames === 0 || (secondsOf(frames) === 1 && !blink)) continue;
    const bubble = (pen: Pen): void => {
      disc(pen, WHITE + '30', 0.9);
      ring(pen, WHITE, 0.08, 0.9);
    };
    for (const place of headPlaces(stage.grid, glide)) stage.stamp(stage.sprite('shield', bubble, 2), place);
  }
}

function paintWarnings({ overlay }: Stage, { simulation, blink }: SnakeScene): void {
  const { state } = simulation;
  const middle = (overlay.width - 1) / 2;
  if (isBorderWarning(state)) {
    const edge = `M-.5-.5h${overlay.width}v${overlay.height}H-.5Z`;
    if (blink) overlay.draw((pen) => outline(pen, GOLD, overlay.em * 0.3, edge));
    const text = `Border turns ${BORDER_WORDS[state.nextBorder]} in ${secondsOf(state.borderFramesLeft)}`;
    overlay.text(text, [middle, -0.5 - overlay.em], { colour: NIGHT, plate: GOLD });
  }
  const flood = floodNotice(simulation);
  if (flood) overlay.text(flood, [middle, overlay.em * 3], { size: 1.6, colour: NIGHT, plate: WATER });
}

export function paintNotices(stage: Stage, scene: SnakeScene): void {
  const { state } = scene.simulation;
  if (state.ended) return;
  paintWarnings(stage, scene);
  paintLastSeconds(stage, framesLeft(scene.simulation) ?? 0);
  paintOutNotices(stage, scene, (seat) => {
    if (seat >= state.seats || isAlive(state, seat)) return undefined;
    const seconds = secondsOf(respawnFramesLeft(state, seat));
    return seconds > 0 ? `You can come back in ${seconds}` : 'Press any direction to come back';
  });
}
