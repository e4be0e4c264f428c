import type { Machine } from './machine.ts';
import { Path, type LinkConditions, type PathSurroundings } from './path.ts';

/** The paths between machines. They outlive connections, as a real network does. */
export class Network {
  private readonly paths = new Map<Machine, Map<Machine, Path>>();

  constructor(
    readonly surroundings: PathSurroundings,
    readonly conditionsBetween: (from: Machine, to: Machine) => LinkConditions,
  ) {}

  path(from: Machine, to: Machine): Path {
    const outgoing = this.paths.get(from) ?? new Map<Machine, Path>();
    const path =
      outgoing.get(to) ??
      new Path(this.surroundings, from.uplink, to.uplink, this.conditionsBetween(from, to));
    this.paths.set(from, outgoing.set(to, path));
    return path;
  }

  /** Cuts every path from one group to the other, and returns the function that mends them. */
  cut(from: readonly Machine[], to: readonly Machine[]): () => void {
    const paths = from.flatMap((a) => to.filter((b) => b !== a).map((b) => this.path(a, b)));
    for (const path of paths) path.cuts++;
    return () => paths.forEach((path) => path.cuts--);
  }

  /** Cuts both directions. */
  split(one: readonly Machine[], other: readonly Machine[]): () => void {
    const mends = [this.cut(one, other), this.cut(other, one)];
    return () => mends.forEach((mend) => mend());
  }

  /** Changes the paths both ways between one machine and others, and returns the function that undoes it. */
  degrade(machine: Machine, others: readonly Machine[], conditions: LinkConditions): () => void {
    const pairs = others.flatMap((other): [Machine, Machine][] =>
      other === machine
        ? []
        : [
            [machine, other],
            [other, machine],
          ],
    );
    for (const pair of pairs) this.path(...pair).conditions = conditions;
    return () => pairs.forEach((pair) => (this.path(...pair).conditions = this.conditionsBetween(...pair)));
  }
}
