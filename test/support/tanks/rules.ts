// Tanks on a ring shell each other. Tests plant faults in a copy of this file, by its text.
import { randomBelow, seedRandom, type CueSink } from 'lockstep-arcade';

export interface Battle {
  random: Int32Array;
  cover: Int32Array;
  places: Int32Array;
  armour: Int32Array;
  hits: Int32Array;
  clock: number;
}

export interface BattleSettings {
  seats: number;
  size: number;
  seconds: number;
}

function coverFor(size: number, seed: number): Int32Array {
  const random = seedRandom(seed + 1);
  return Int32Array.from({ length: size }, () => randomBelow(random, 3));
}

export function start({ seats, size }: BattleSettings, seed: number): Battle {
  return {
    random: seedRandom(seed),
    cover: coverFor(size, seed),
    places: new Int32Array(seats),
    armour: new Int32Array(seats).fill(1000),
    hits: new Int32Array(seats),
    clock: 0,
  };
}

function damageAt(battle: Battle, place: number): number {
  return 10 - battle.cover[place];
}

function shell(battle: Battle, seat: number): void {
  const target = (seat + 1) % battle.places.length;
  battle.armour[target] -= damageAt(battle, battle.places[target]);
  battle.hits[seat]++;
}

/** An input is how far to drive. Every tank fires on every 47th frame. */
export function step(
  battle: Battle,
  inputs: ArrayLike<number>,
  { size }: BattleSettings,
  cue: CueSink,
): void {
  battle.clock++;
  for (let seat = 0; seat < inputs.length; seat++) {
    battle.places[seat] = (battle.places[seat] + inputs[seat] + randomBelow(battle.random, 2)) % size;
    if (battle.clock % 47 !== 0) continue;
    shell(battle, seat);
    cue({ kind: 'shot', seat });
  }
}
