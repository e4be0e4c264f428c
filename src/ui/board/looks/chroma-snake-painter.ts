import type { ChromaSnakeSettings } from '../../../sim/chroma-snake/settings.ts';
import {
  colourAt,
  hasRemains,
  isAlive,
  isBorderWarning,
  NO_SEGMENT,
  POISON,
  respawnFramesLeft,
  STOP,
  topSegment,
  type ChromaSnakeState,
} from '../../../sim/chroma-snake/state.ts';
import {
  paintEyes,
  paintFloor,
  paintHalo,
  paintLinks,
  paintSegments,
  placeOf,
  stampAlong,
} from '../figures.ts';
import type { Glide } from '../glide.ts';
import type { Scene } from '../look.ts';
import { blend, COLOUR_MARKS, GOLD, GREY, NIGHT, VENOM, WALL, WHITE } from '../palette.ts';
import { disc, outline, ring, shape, type Pen, type Stage } from '../stage.ts';
import { secondsOf } from './wording.ts';

type SnakeScene = Scene<ChromaSnakeState, ChromaSnakeSettings>;

/** By mode. */
export const BORDERS = [
  { name: 'solid', colour: GREY },
  { name: 'poison', colour: VENOM },
  { name: 'open', colour: WHITE },
];

/** In cells. A seat's snake is a thick tube; a wild one is beads on a thread. */
const TUBE = 0.82;
const THREAD = 0.16;

const TUBE_FILLS = new Map(COLOUR_MARKS.map((mark) => [mark, blend(mark.fill, 0.4)]));
const WILD_FILLS = new Map(COLOUR_MARKS.map((mark) => [mark, blend(mark.fill, 0.72)]));

export function paint(stage: Stage, { simulation: { state }, glides, ownSeats, blink }: SnakeScene): void {
  stage.backdrop(`${state.border}`, (pen) => {
    paintFloor(pen, state);
    paintBorder(pen, stage, state.border);
  });
  stage.insideBoard(() => {
    const shared: number[] = [];
    for (let cell = 0; cell < state.cells.length; cell++) {
      const top = topSegment(state, cell);
      if (top === NO_SEGMENT) {
        if (hasRemains(state, cell)) paintRemains(stage, cell, colourAt(state, cell));
      } else if (hasRemains(state, cell) || state.segmentBelow[top] !== NO_SEGMENT) shared.push(cell);
    }
    // What lies underneath in a shared cell shows as a ring around what lies on top.
    for (const cell of shared) {
      const { name, fill } = COLOUR_MARKS[colourAt(state, cell)];
      stage.stamp(
        stage.sprite(`shared ${name}`, (pen) => ring(pen, fill, 0.05, 0.5)),
        placeOf(state, cell),
      );
    }
    for (const glide of glides) paintBody(stage, glide, ownSeats.includes(glide.piece.seat!));
    for (const glide of glides) paintHead(stage, glide, ownSeats.includes(glide.piece.seat!));
  });
  if (isBorderWarning(state) && !state.ended && blink) {
    stage.draw((pen) => {
      pen.strokeStyle = GOLD;
      pen.lineWidth = Math.max(0.14, stage.em * 0.2);
      pen.strokeRect(-0.5, -0.5, state.width, state.height);
    });
  }
}

/** Told apart by form as well as colour: a plain bar, a row of teeth, or arrows that lead out. */
function paintBorder(pen: Pen, { grid: { width, height }, layout }: Stage, mode: number): void {
  const depth = layout.left / layout.cellPx;
  for (let side = 0; side < 4; side++) {
    const [length, across] = side % 2 ? [height, width] : [width, height];
    const count = Math.round(length / (depth * 2));
    const pitch = length / count;
    pen.save();
    pen.translate((width - 1) / 2, (height - 1) / 2);
    pen.rotate((side * Math.PI) / 2);
    pen.translate(-length / 2, -across / 2);
    pen.fillStyle = mode === STOP ? WALL : mode === POISON ? blend(VENOM, 0.16) : NIGHT;
    pen.fillRect(-depth, -depth, length + 2 * depth, depth);
    pen.fillStyle = BORDERS[mode].colour;
    if (mode === STOP) pen.fillRect(0, -depth * 0.15, length, depth * 0.15);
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

/** Hollow, as nothing lives there. */
function paintRemains(stage: Stage, cell: number, colour: number): void {
  const mark = COLOUR_MARKS[colour];
  const sprite = stage.sprite(`remains ${colour}`, (pen) =>
    shape(pen, mark, 0.4, NIGHT, [WILD_FILLS.get(mark)!, 0.07]),
  );
  stage.stamp(sprite, placeOf(stage.grid, cell));
}

function paintBody(stage: Stage, glide: Glide, own: boolean): void {
  if (glide.piece.cells.length === 1) return;
  const wild = glide.piece.seat === undefined;
  if (own) paintHalo(stage, glide, TUBE);
  paintLinks(stage, glide, wild ? THREAD : TUBE, (mark) => TUBE_FILLS.get(mark)!);
  paintSegments(stage, glide, (mark) =>
    stage.sprite(`body ${mark.name} ${wild}`, (pen) => {
      if (wild) return shape(pen, mark, 0.58, WILD_FILLS.get(mark));
      disc(pen, TUBE_FILLS.get(mark)!, TUBE / 2);
      shape(pen, mark, 0.62);
    }),
  );
}

function paintHead(stage: Stage, glide: Glide, own: boolean): void {
  const wild = glide.piece.seat === undefined;
  const [mark] = glide.marks;
  const facing = wild ? 0 : glide.facing;
  const sprite = stage.sprite(`head ${mark.name} ${wild} ${own} ${facing}`, (pen) => {
    if (wild) shape(pen, mark, 0.84, WILD_FILLS.get(mark));
    else shape(pen, mark, 1.1, mark.fill, [own ? WHITE : NIGHT, own ? 0.1 : 0.05]);
    paintEyes(pen, mark.shape, facing, wild ? 'wild' : 'open');
  });
  stampAlong(stage, sprite, glide, glide.head);
}

export function paintNotices(stage: Stage, { simulation, ownSeats }: SnakeScene): void {
  const { state, seats } = simulation;
  const warning = isBorderWarning(state) && !state.ended;
  const { name, colour } = BORDERS[warning ? state.nextBorder : state.border];
  const text = warning ? `Border turns ${name} in ${secondsOf(state.borderFramesLeft)}` : `Border: ${name}`;
  stage.text(
    text,
    [(state.width - 1) / 2, -Infinity],
    warning ? { size: 1.2, colour: NIGHT, plate: GOLD } : { size: 0.9, colour, plate: NIGHT },
  );
  if (state.ended) return;
  ownSeats
    .filter((seat) => seat < state.seats && !isAlive(state, seat))
    .forEach((seat, line) => {
      const seconds = secondsOf(respawnFramesLeft(state, seat));
      const hint = seconds > 0 ? `You can come back in ${seconds}` : 'Press any direction to come back';
      stage.notice(
        ownSeats.length > 1 ? `${seats[seat].name}: ${hint}` : hint,
        state.height * 0.75 - line * stage.em * 2.4,
      );
    });
}
