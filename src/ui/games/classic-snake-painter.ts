import { returnEntrance, type Entrance } from '../../sim/classic-snake/entering.ts';
import type { ClassicSettings } from '../../sim/classic-snake/settings.ts';
import { appleCells, framesLeft, type ClassicState } from '../../sim/classic-snake/state.ts';
import type { Grid } from '../../sim/toolkit/grid.ts';
import { cellsPassed, paintBody, paintEyes, paintFloor, type Skin } from '../board/pieces.ts';
import { placeOf } from '../board/geometry.ts';
import type { Glide } from '../board/glide.ts';
import type { Scene } from '../board/game-renderer.ts';
import { blend, GOLD, makeMark, NIGHT, SEAT_MARKS, WHITE } from '../board/palette.ts';
import { box, disc, outline, ring, type Pen } from '../board/pen.ts';
import type { Sprite, Stage } from '../board/stage.ts';
import { framesUntilBack, outNotice } from './classic-snake-wording.ts';
import { paintLastSeconds, paintOutNotices } from './notices.ts';

export const APPLE = makeMark('red', '#ff5040', 'circle');
export const BRICK = makeMark('brown', '#a8573c', 'bar');

const SKIN: Skin = { tube: ({ fill }) => fill, bead: ({ fill }) => blend(fill, 0.45) };

export function appleSprite(stage: Stage): Sprite {
  return stage.sprite('apple', (pen) => {
    outline(pen, '#b98a5a', 0.08, 'M0-.2-.04-.44');
    for (const side of [-1, 1]) box(pen, APPLE.fill, side * 0.14 - 0.3, -0.28, 0.6, 0.76, 0.5);
    outline(pen, SEAT_MARKS[0].fill, 0.15, 'M.1-.39.24-.45');
    outline(pen, blend(WHITE, 0.7, APPLE.fill), 0.08, 'M-.28.04Q-.28-.08-.18-.12');
  });
}

/** Two courses to a cell, the lower set off by half a brick. */
function paintBricks(pen: Pen, { width, height }: Grid): void {
  pen.fillStyle = blend(BRICK.fill, 0.25);
  pen.fillRect(-1.5, -1.5, width + 2, height + 2);
  for (let course = 0; course < 2 * height + 4; course++) {
    const inner = course > 1 && course < 2 * height + 2;
    for (let x = -1.5 - (course % 2) / 2; x < width + 1; x++) {
      if (inner && x >= -0.5 && x < width - 1.2) continue;
      const shade = 0.7 + Math.abs(Math.sin(x * 7 + course * 13)) * 0.3;
      box(pen, blend(BRICK.fill, shade), x + 0.04, course / 2 - 1.46, 0.92, 0.42, 0.06);
    }
  }
  pen.fillStyle = NIGHT;
  pen.fillRect(-0.5, -0.5, width, height);
}

export function paint(
  stage: Stage,
  { simulation, glides, ownSeats }: Scene<ClassicState, ClassicSettings>,
): void {
  const { state, settings } = simulation;
  stage.backdrop.scenery('', (pen) => {
    paintBricks(pen, settings);
    paintFloor(pen, settings);
  });
  stage.backdrop.show();
  const passed = glides.flatMap((glide) => cellsPassed(glide, state.heads[glide.piece.seat]));
  for (const cell of appleCells(state)) {
    if (!passed.includes(cell)) stage.stamp(appleSprite(stage), placeOf(settings, cell));
  }
  for (const glide of glides)
    paintBody(stage, glide, SKIN, settings.seats > 1 && ownSeats.includes(glide.piece.seat));
}

export function head(stage: Stage, _: Scene, { piece: { halted }, facing }: Glide): Sprite {
  return stage.sprite(`head ${facing} ${halted}`, (pen) => {
    disc(pen, GOLD, 0.53);
    paintEyes(pen, 'circle', stage.onScreen(facing), halted ? 'dead' : 'open');
  });
}

/** A snake comes back moving, so its player is shown where beforehand. */
function paintEntrance(stage: Stage, { cells }: Entrance, seat: number, blink: boolean): void {
  stage.draw((pen) => {
    for (const cell of cells) ring(pen, SEAT_MARKS[seat].fill, 0.14, 0.36, ...placeOf(stage.grid, cell));
    if (blink) ring(pen, WHITE, 0.14, 1.3, ...placeOf(stage.grid, cells[0]));
  });
}

export function paintNotices(stage: Stage, scene: Scene<ClassicState, ClassicSettings>): void {
  const { state, settings, outcome } = scene.simulation;
  if (outcome) return;
  paintLastSeconds(stage, framesLeft(state) ?? 0);
  for (const seat of scene.ownSeats) {
    const entrance = framesUntilBack(state, seat) !== undefined && returnEntrance(state, settings, seat);
    if (entrance) paintEntrance(stage, entrance, seat, scene.blink);
  }
  paintOutNotices(stage, scene, (seat) => outNotice(state, seat));
}
