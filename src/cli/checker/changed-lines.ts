// The line that writes a wrong value is often a helper, far from the change that led to it. This finds the change.
import { diffArrays } from 'diff';
import { openReplay } from '../../lockstep/replay/link.ts';
import type { Simulation } from '../../lockstep/simulation.ts';
import { Coverage } from './coverage.ts';
import type { GameBuild } from './game-build.ts';
import type { Location } from './location.ts';
import { advance } from './run.ts';

/** Builds that differ by more than this many lines share too little for the difference to tell anything. */
const MAX_EDIT_LINES = 3000;

interface Line {
  text: string;
  offset: number;
}

interface Suspect {
  location: Location;
  /** Otherwise it ran only as the module loaded, like a constant. */
  ranOnFrame: boolean;
  /** How often it had run by then, and changed nothing. */
  earlierRuns: number;
}

/** The bundler has taken out types and layout. The numbers that it adds to names which collide go too. */
function linesOf({ code }: GameBuild): Line[] {
  return [...code.matchAll(/\S.*/g)]
    .filter(([text]) => /\w/.test(text) && !text.startsWith('//'))
    .map(({ 0: text, index }) => ({
      text: text.replace(/(?<=\b[a-z_][\w$]*?)\$?\d+\b/gi, ''),
      offset: index,
    }));
}

/** The lines of the present build that are new or altered, and those of the earlier that have none in their place. */
function changesBetween(earlier: GameBuild, present: GameBuild): { removed: Line[]; added: Line[] } {
  const parts =
    diffArrays(linesOf(earlier), linesOf(present), {
      comparator: (a, b) => a.text === b.text,
      maxEditLength: MAX_EDIT_LINES,
    }) ?? [];
  return {
    removed: parts.filter(({ removed }, i) => removed && !parts[i + 1]?.added).flatMap(({ value }) => value),
    added: parts.filter(({ added }) => added).flatMap(({ value }) => value),
  };
}

async function suspectsAmong(
  lines: Line[],
  build: GameBuild,
  text: string,
  frame: number,
): Promise<Suspect[]> {
  if (lines.length === 0) return [];
  const coverage = await Coverage.start();
  try {
    const past = await build.loadAnew();
    let simulation: Simulation | undefined;
    const { replay } = openReplay(text, past.games);
    for (let i = 0; i < frame; i++) simulation = advance(replay, simulation);
    const before = await coverage.take(past.script);
    // The frame gets a copy of its own, as V8 stops counting a function once it has inlined it.
    const now = await build.loadAnew();
    const atLoad = await coverage.take(now.script);
    try {
      const fresh = openReplay(text, now.games).replay;
      advance(fresh, simulation && { ...simulation, game: fresh.game });
    } catch {
      // That is the fault, and the lines up to it have been counted.
    }
    const onFrame = await coverage.take(now.script);
    return lines.flatMap(({ offset }) => {
      const location = onFrame(offset) + atLoad(offset) > 0 ? build.locate(offset) : undefined;
      return location ? [{ location, ranOnFrame: onFrame(offset) > 0, earlierRuns: before(offset) }] : [];
    });
  } finally {
    coverage.stop();
  }
}

/** The lines that differ between the builds and ran on `frame`, the likeliest cause first. */
export async function changedLinesThatRan(
  earlier: GameBuild,
  present: GameBuild,
  text: string,
  frame: number,
): Promise<Location[]> {
  const { removed, added } = changesBetween(earlier, present);
  const suspects = [
    ...(await suspectsAmong(added, present, text, frame)),
    ...(await suspectsAmong(removed, earlier, text, frame)),
  ].sort((a, b) => Number(b.ranOnFrame) - Number(a.ranOnFrame) || a.earlierRuns - b.earlierRuns);
  const byLine = new Map(suspects.map(({ location }) => [`${location.file}:${location.line}`, location]));
  return [...byLine.values()];
}
