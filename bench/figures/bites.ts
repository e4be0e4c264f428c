// Whether what a player sees is what happens. The network is a fixed delay; the picture is the page's own code.
import { findGame } from '../../src/lockstep/catalog.ts';
import { FRAME_MS } from '../../src/lockstep/limits.ts';
import { applyFrame, composeFrame, hasEnded, startSimulation } from '../../src/lockstep/simulation.ts';
import { games } from '../../src/sim/games.ts';
import { preyOf } from '../../src/sim/toolkit/colours.ts';
import { advanceGlides, type Glide, type Piece } from '../../src/ui/board/glide.ts';
import { gridOf } from '../../src/ui/board/game-renderer.ts';
import { Lookahead } from '../../src/ui/board/lookahead.ts';
import { COLOUR_MARKS } from '../../src/ui/board/palette.ts';
import { Prediction } from '../../src/ui/board/prediction.ts';
import { rendererOf } from '../../test/support/renderers.ts';
import type { Figure } from '../figure.ts';

const ROUND_TRIP_MS = 150;
const TRANSIT_FRAMES = ROUND_TRIP_MS / 2 / FRAME_MS;
/** An input is sampled this long before its frame. */
const DELAY_FRAMES = Math.ceil(TRANSIT_FRAMES);
const LEVELS = ['normal', 'hard', 'normal', 'hard'] as const;
const MATCHES = 6;
const PAINTS_PER_FRAME = 2;
/** What was drawn has come true if it happens in that cell within this many frames of when it was drawn for. */
const TOLERANCE_FRAMES = 9;

const game = findGame(games, 'chroma-snake')!;
const renderer = rendererOf(game.id);

/** That a seat's head bit in, or was in, a cell on a frame. */
type Claim = [kind: 'bite' | 'head', seat: number, cell: number, frame: number];

const headCell = ({ path, head }: Glide) => path[Math.round(head)];

/** What a picture tells the player in `seat`. A claim that lasts is made by each paint, and counted once. */
function claimsOf(before: Glide[], now: Glide[], seat: number, frame: number): Claim[] {
  const rivals = now.filter(({ piece }) => piece.seat !== seat);
  const claims = rivals.map((rival): Claim => ['head', rival.piece.seat, headCell(rival), frame]);
  const own = now.find(({ piece }) => piece.seat === seat);
  if (!own) return claims;
  const prey = COLOUR_MARKS[preyOf(COLOUR_MARKS.indexOf(own.marks[Math.ceil(own.head)]))];
  const offers = (cell: number, { path, marks, head, tail }: Glide) => {
    const index = path.indexOf(cell, Math.round(head));
    return index >= 0 && index <= Math.round(tail) && marks[index] === prey;
  };
  const isCutAt = (cell: number, { piece: { id, seat: owner, cells } }: Glide) => {
    const left = rivals.find(({ piece }) => piece.id === id)?.piece.cells ?? [];
    return owner !== seat && left.length < cells.length && !left.includes(cell);
  };
  // The cells that the head is on its way into.
  for (const cell of own.path.slice(own.piece.tentative ? 1 : 0, Math.ceil(own.head))) {
    const overlaps = cell === headCell(own) && rivals.some((rival) => offers(cell, rival));
    const cuts = before.some((rival) => offers(cell, rival) && isCutAt(cell, rival));
    if (overlaps || cuts) claims.push(['bite', seat, cell, frame]);
  }
  return claims;
}

/** Plays a match, and says of each claim made by either way of drawing whether it came true. */
function play(seed: number) {
  const settings = game.checkSettings({ seats: LEVELS.length });
  const seats = LEVELS.map((_, seat) => ({ name: '', owner: `${seat}` }));
  const match = startSimulation(game, { settings, seed, seats });
  const makeScreen = () => ({
    lookahead: new Lookahead(),
    prediction: new Prediction(renderer),
    glides: [] as Glide[],
    said: new Map<string, number>(),
  });
  const screens = seats.map(() => [makeScreen(), makeScreen()]);
  const idle = seats.map(() => 0);
  /** The inputs of the confirmed frame, then of those that are sampled and on their way. */
  const sampled = Array.from({ length: DELAY_FRAMES + 1 }, () => idle);
  const claims: Claim[][] = [[], []];
  const facts = new Set<string>();

  /** The copies of one player, `sinceFrames` after the newest input was sampled. */
  function copiesOf(seat: number, way: number, sinceFrames: number) {
    const heard = Math.floor(DELAY_FRAMES + sinceFrames - TRANSIT_FRAMES);
    const inputs = sampled.slice(1).map((own, index) => {
      const guessed = index + 1 <= heard ? own : sampled[heard].map(game.heldInput!);
      const others = way === 0 ? guessed : idle;
      return Object.assign([...others], { [seat]: own[seat] });
    });
    return screens[seat][way].lookahead.run(match, { ...match, inputs });
  }

  function piecesOf(seat: number, way: number, sinceFrames: number): Piece[] {
    const pieces = screens[seat][way].prediction.pieces(match, copiesOf(seat, way, sinceFrames), [seat]);
    if (way === 0) return pieces;
    const rivals = renderer.pieces(match.state, settings).filter((piece) => piece.seat !== seat);
    return [
      ...rivals,
      ...pieces.filter((piece) => piece.seat === seat).map((piece) => ({ ...piece, tentative: false })),
    ];
  }

  while (!hasEnded(match)) {
    const frame = match.frame + 1 + DELAY_FRAMES;
    const choose = (seat: number) =>
      game.bot(copiesOf(seat, 0, 0.99).at(-1)!.state, settings, { seat, level: LEVELS[seat], seed, frame });
    sampled.push([...seats.keys()].map(choose));
    sampled.shift();
    applyFrame(match, composeFrame(match, sampled[0]), ({ kind, seat, cell }) => {
      if (kind === 'bite') facts.add(`${['bite', seat, cell, match.frame]}`);
    });
    for (const { seat, cells } of renderer.pieces(match.state, settings))
      facts.add(`${['head', seat, cells[0], match.frame]}`);

    for (let paint = 0; paint < PAINTS_PER_FRAME; paint++) {
      for (const [seat, ways] of screens.entries()) {
        for (const [way, screen] of ways.entries()) {
          const { glides: before, said } = screen;
          const pieces = piecesOf(seat, way, paint / PAINTS_PER_FRAME);
          screen.glides = advanceGlides(
            gridOf(match),
            before,
            pieces,
            renderer.glideFrames(settings),
            1 / PAINTS_PER_FRAME,
          );
          for (const claim of claimsOf(before, screen.glides, seat, frame)) {
            const key = `${claim.slice(0, 3)}`;
            if (frame - (said.get(key) ?? -Infinity) > TOLERANCE_FRAMES) claims[way].push(claim);
            said.set(key, frame);
          }
        }
      }
    }
  }
  const shifts = Array.from({ length: 2 * TOLERANCE_FRAMES + 1 }, (_, index) => index - TOLERANCE_FRAMES);
  return claims.map((made) =>
    made.map(([kind, seat, cell, frame]) => ({
      kind,
      held: shifts.some((shift) => facts.has(`${[kind, seat, cell, frame + shift]}`)),
    })),
  );
}

export async function measure(): Promise<Figure[]> {
  const matches = Array.from({ length: MATCHES }, (_, index) => play(index + 1));
  const tally = (kind: Claim[0], way: number) => {
    const claims = matches.flatMap((ways) => ways[way]).filter((claim) => claim.kind === kind);
    return {
      count: claims.length,
      falsePercent: (100 * claims.filter(({ held }) => !held).length) / claims.length,
    };
  };
  const figure = (key: string, kind: Claim[0]) => ({
    key,
    value: tally(kind, 0).falsePercent,
    beside: { name: 'ownHeadOnly', value: tally(kind, 1).falsePercent },
  });
  return [
    {
      ...figure('falseBitePercent', 'bite'),
      target: { atMost: 10 },
      method:
        `Of ${tally('bite', 0).count} times that a player's head was drawn over half way onto an edible part of another player, or cutting it, those with ` +
        `no bite in that cell within ${TOLERANCE_FRAMES} frames. ${MATCHES} default Chroma Snake matches of ` +
        `${LEVELS.length} players at ${ROUND_TRIP_MS} ms round trip, who steer as the computer would by their own ` +
        `screens; a rival's last key is guessed to stay down. Beside it, the same play with only the own head drawn ahead.`,
    },
    {
      ...figure('rivalStepBackPercent', 'head'),
      method: `Of ${tally('head', 0).count} moves of rivals' heads drawn in those matches, those into a cell that the rival did not enter.`,
    },
  ];
}
