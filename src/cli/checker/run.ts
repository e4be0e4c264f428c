import type { State } from '../../lockstep/game.ts';
import type { Replay } from '../../lockstep/replay/file.ts';
import { openReplay } from '../../lockstep/replay/link.ts';
import { applyFrame, startSimulation, type Simulation } from '../../lockstep/simulation.ts';
import type { GameBuild } from './game-build.ts';
import type { Location } from './location.ts';
import { Probe } from './probe.ts';

/** A field took a new value. */
export interface Write {
  field: string;
  value: unknown;
  /** How many wrapped expressions had run. Two builds agree on it until they part. */
  time: number;
  code: string;
  stack(): Location[];
}

type Fields = Record<string, unknown>;

/** The toolkit of the built-in games is a package to any other game: the line that matters is its caller. */
const TOOLKIT = /(^|[\\/])src[\\/]sim[\\/]toolkit[\\/]/;

/** Runs the next frame, or makes frame 0. */
export function advance(replay: Replay, simulation: Simulation | undefined): Simulation {
  if (simulation) applyFrame(simulation, replay.frameAt(simulation.frame + 1));
  return simulation ?? startSimulation(replay.game, replay.setup);
}

/** A replay on a fresh module, whose writes can be traced. */
export class Run {
  simulation: Simulation | undefined;

  private constructor(
    readonly build: GameBuild,
    readonly replay: Replay,
    readonly probe: Probe,
  ) {}

  static async open(build: GameBuild, text: string): Promise<Run> {
    const probe = new Probe();
    return new Run(build, openReplay(text, await build.load(probe)).replay, probe);
  }

  advance(): Simulation {
    return (this.simulation = advance(this.replay, this.simulation));
  }

  stopBefore(frame: number): this {
    while ((this.simulation?.frame ?? -1) < frame - 1) this.advance();
    return this;
  }

  /**
   * The writes that `act` makes to fields such as `score` and `cells[17]`, up to its end or its throw.
   * With no `state`, the fields are looked for in the last object literal that has them.
   */
  trace(fields: string[], state: State | undefined, act: () => unknown): Write[] {
    const watched = fields.map((field) => {
      const [, name, index] = /^(.*?)(?:\[(\d+)\])?$/s.exec(field)!;
      const read = (owner: Fields | undefined): unknown =>
        index === undefined ? owner?.[name] : (owner?.[name] as Int32Array | undefined)?.[Number(index)];
      return { field, name, read, owner: state as Fields | undefined, value: read(state) };
    });
    const writes: Write[] = [];
    let time = 0;
    this.probe.onWrite = (made, site) => {
      time++;
      for (const each of watched) {
        if (!state && isPlainObject(made) && each.name in made) each.owner = made;
        const value = each.read(each.owner);
        if (Object.is(value, each.value)) continue;
        each.value = value;
        const error = new Error();
        const stack = (): Location[] =>
          this.build.stackAt(site, error, each.name).filter(({ file }) => !TOOLKIT.test(file));
        writes.push({ field: each.field, value, time, code: this.build.codeAt(site), stack });
      }
    };
    try {
      act();
    } catch {
      // The fault is known by now. Only the writes that led to it are wanted.
    }
    this.probe.onWrite = undefined;
    return writes;
  }

  traceNextFrame(fields: string[]): Write[] {
    return this.trace(fields, this.simulation?.state, () => this.advance());
  }
}

function isPlainObject(value: unknown): value is Fields {
  return (value as object | undefined)?.constructor === Object;
}

interface Blame {
  time: number;
  write: Write;
  side: 'a' | 'b';
}

/** The first write on which two runs of one frame disagree. It is `b`'s, unless `b` made none in its place. */
export function firstDifferentWrite(a: Write[], b: Write[]): Blame | undefined {
  const candidates = [...new Set([...a, ...b].map(({ field }) => field))].flatMap((field): Blame[] => {
    const [left, right] = [a, b].map((writes) => writes.filter((write) => write.field === field));
    const shared = left.slice(0, right.length);
    const changed = shared.findIndex(({ value }, i) => value !== right[i].value);
    if (changed >= 0)
      return [{ time: Math.min(left[changed].time, right[changed].time), write: right[changed], side: 'b' }];
    // With one more draw or count, a field takes the same values in turn, and only the code shows which is extra.
    const moved = shared.findIndex(({ code }, i) => code !== right[i].code);
    const side = left.length > right.length ? 'a' : 'b';
    const write = (side === 'a' ? left : right)[
      moved >= 0 && left.length !== right.length ? moved : shared.length
    ];
    return write ? [{ time: write.time, write, side }] : [];
  });
  return candidates.sort((x, y) => x.time - y.time || y.side.localeCompare(x.side))[0];
}
