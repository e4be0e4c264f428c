// The line that writes a wrong value is often a helper, far from the change that led to it. This finds the change.
import { diffArrays } from 'diff';
import { openReplay } from '../../lockstep/replay/link.ts';
import { applyFrame, startSimulation, type Simulation } from '../../lockstep/simulation.ts';
import { Coverage } from './coverage.ts';
import type { GameBuild } from './game-build.ts';
import type { Location } from './location.ts';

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
    const { games, script } = await build.loadAnew();
    const atLoad = await coverage.take(script);
    const { replay } = openReplay(text, games);
    let simulation: Simulation | undefined;
    const advance = (): void => {
      if (simulation) applyFrame(simulation, replay.frameAt(simulation.frame + 1));
      simulation ??= startSimulation(replay.game, replay.setup);
    };
    for (let i = 0; i < frame; i++) advance();
    const before = await coverage.take(script);
    try {
      advance();
    } catch {
      // That is the fault, and the lines up to it have been counted.
    }
    const onFrame = await coverage.take(script);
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
