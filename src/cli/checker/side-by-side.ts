// Two runs of one replay that should agree: an earlier build and the present one, or a cold module and a warm one.
import { formatHash } from '../../lockstep/hash.ts';
import { abridge } from '../../lockstep/replay/differences.ts';
import { hasEnded, type Simulation } from '../../lockstep/simulation.ts';
import { eachDifference, type FieldDifference } from '../../lockstep/state.ts';
import { withStack, type Diagnosis } from './diagnosis.ts';
import { firstDifferentWrite, type Run } from './run.ts';

/** Enough that the first write is nearly always among them, and few enough to look at after every expression. */
const MOST_TRACED_OF_A_FIELD = 64;

export interface Side {
  /** Gives an equal run each time: one to find the frame, and one to trace it. */
  open(): Promise<Run>;
  /** Such as "the earlier build". */
  name: string;
}

/** The first frame on which the states differ, or only `b` ends the match. A throw ends the search. */
function findParting(a: Run, b: Run): [Simulation, Simulation] | undefined {
  for (let frame = 0; frame <= a.replay.frames; frame++) {
    let left: Simulation, right: Simulation;
    try {
      [left, right] = [a.advance(), b.advance()];
    } catch {
      return undefined;
    }
    if (left.hash !== right.hash || (hasEnded(right) && !hasEnded(left))) return [left, right];
  }
  return undefined;
}

function describe({ field, a, b }: FieldDifference, sides: Side[]): string {
  return `${field} is ${a ?? 'absent'} in ${sides[0].name} and ${b ?? 'absent'} in ${sides[1].name}`;
}

/** Where the two sides part, if they do: the frame, the fields with both values, and the first one's line. */
export async function compareRuns(kind: Diagnosis['kind'], a: Side, b: Side): Promise<Diagnosis | undefined> {
  const parted = findParting(await a.open(), await b.open());
  if (!parted) return undefined;
  const [left, right] = parted;
  const { frame } = left;
  const runs = [(await a.open()).stopBefore(frame), (await b.open()).stopBefore(frame)];
  const facts = {
    kind,
    lastGoodFrame: frame === 0 ? null : frame - 1,
    firstBadFrame: frame,
    expectedHash: formatHash(left.hash),
    actualHash: formatHash(right.hash),
  };
  if (left.hash === right.hash) {
    const { game, state, settings } = runs[1].advance();
    const [write] = runs[1].trace(['winners'], undefined, () => game.outcome(state, settings));
    const message = `On frame ${frame} ${b.name} ends the match, and ${a.name} does not.`;
    return withStack({ ...facts, message }, 'Decided at', write?.stack());
  }

  const { differences, total } = abridge(eachDifference(left.state, right.state), MOST_TRACED_OF_A_FIELD);
  const [writesA, writesB] = runs.map((run) => run.traceNextFrame(differences.map(({ field }) => field)));
  const blamed = firstDifferentWrite(writesA, writesB);
  const first = differences.find(({ field }) => field === blamed?.write.field) ?? differences[0];
  const diagnosis = {
    ...facts,
    message: `On frame ${frame} ${describe(first, [a, b])}${total > 1 ? ` (and ${total - 1} more)` : ''}.`,
    field: first.field,
    differences: [first, ...differences.filter((each) => each !== first)],
  };
  return withStack(
    diagnosis,
    blamed?.side === 'a' ? `Only ${a.name} writes it, at` : 'Written at',
    blamed?.write.stack(),
  );
}
