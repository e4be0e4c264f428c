import type { Game } from '../game.ts';
import { MAX_PLAYING_PEERS, MAX_SEATS_PER_PEER, MAX_SPECTATORS } from '../limits.ts';
import { Recording } from '../log.ts';
import { Dice } from './dice.ts';
import { FAULTS } from './faults.ts';
import { Violation } from './invariants.ts';
import type { Weather } from './path.ts';
import { withFaultField } from './probe-game.ts';
import { settle } from './settling.ts';
import { World, type WorldOptions } from './world.ts';

export interface NetworkSimulationOptions {
  game: Game;
  /** The simulator chooses `seats`. */
  settings?: Record<string, unknown>;
  seed: number;
}

export interface NetworkSimulationResult {
  /** What went wrong; undefined if every invariant held and the match settled. */
  failure: string | undefined;
  peers: number;
  spectators: number;
  /** Faults and recoveries, counted by name. */
  counts: Record<string, number>;
}

/** Short enough for faults to overlap, which is where the bugs are. */
const STORM_MS = 12_000;
const MAX_FAULTS = 7;
const LONGEST_FAULT_MS = 9000;

/** Mostly near `low`: small groups meet most of the hard cases, at a fraction of the cost. */
function skewed(dice: Dice, low: number, high: number): number {
  return dice.integer(low, Math.min(high, dice.chance(0.06) ? high : low + 3));
}

function everydayWeather(dice: Dice): Weather {
  const delayMs = dice.pick([2, 15, 40, 75, 150]);
  return {
    delayMs,
    jitterMs: dice.between(0, Math.min(30, delayMs)),
    loss: dice.pick([0, 0, 0.02, 0.05]),
    burstMs: dice.pick([undefined, undefined, 60]),
    duplication: dice.pick([0, 0.02]),
    stragglers: dice.pick([0, 0.01]),
  };
}

function drawWorld({ game, settings, seed }: NetworkSimulationOptions): WorldOptions {
  const dice = new Dice(~seed);
  const seatLimit = game.seatLimit(game.checkSettings({ ...settings }));
  const founders = Array.from({ length: skewed(dice, 2, MAX_PLAYING_PEERS) }, () => 0);
  let free = seatLimit;
  founders.forEach((_, i) => {
    const spare = free - (founders.length - i - 1);
    const wish = dice.chance(0.15) ? dice.integer(i === 0 ? 0 : 1, MAX_SEATS_PER_PEER) : 1;
    free -= founders[i] = Math.min(free, wish, Math.max(1, spare));
  });
  const spec = game.settingSpecs.seats;
  const missing = (spec?.kind === 'integer' ? spec.min : 1) - (seatLimit - free);
  return {
    game,
    settings,
    seed,
    founders: founders.filter((seats, i) => seats > 0 || i === 0),
    computerSeats: Math.max(missing, Math.min(free, dice.integer(0, 1))),
    weather: everydayWeather,
    peer: (dice) => ({ tickMs: dice.between(12, 30), drift: dice.between(-0.003, 0.003), inputChange: 0.5 }),
  };
}

function storm(world: World): void {
  const { dice, timeline } = world;
  let calmAtMs = 0;
  for (let left = dice.integer(1, MAX_FAULTS), atMs = 0; left > 0; left--) {
    // Often on the heels of the last fault, or just as its time-out runs out.
    atMs = dice.chance(0.5) ? dice.between(0, STORM_MS) : atMs + dice.pick([0, 3000]) + dice.between(0, 400);
    const durationMs = dice.between(200, LONGEST_FAULT_MS);
    calmAtMs = Math.max(calmAtMs, atMs + durationMs);
    timeline.after(atMs, () => {
      const name = dice.pick(Object.keys(FAULTS));
      const players = world.living.filter((peer) => peer.options.names.length > 0);
      const leaders = players.filter((peer) => peer.player?.group.leads);
      const victim = dice.pick(
        dice.pick([players, players, leaders.length > 0 ? leaders : players, world.living]),
      );
      const undo = FAULTS[name](world, victim);
      if (undo) world.count(name);
      if (typeof undo === 'function') timeline.after(durationMs, undo);
    });
  }
  timeline.run(calmAtMs + 1);
}

/** The state is a function of the log alone: running it from the seed gives the hash of live play. */
function checkLog(world: World): void {
  const { log, simulation } = world.living.find((peer) => peer.player)!.match.recording;
  if (simulation.state.fault !== 0) return;
  const again = new Recording(
    withFaultField(world.game, () => 0),
    world.plan.setup,
  );
  for (let frame = 1; frame <= log.length; frame++) again.advance(log.frameAt(frame));
  if (again.simulation.hash !== simulation.hash)
    throw new Violation('the log does not replay to the live hash');
}

/** Plays one match through a storm of faults that the seed alone decides. */
export function simulateNetwork(options: NetworkSimulationOptions): NetworkSimulationResult {
  const world = new World(drawWorld(options));
  const peers = world.living.length;
  const spectators = skewed(world.dice, 0, MAX_SPECTATORS);
  for (let i = 0; i < spectators; i++)
    world.timeline.at(world.dice.between(0, 5000), () => world.addPeer(undefined, 0));
  let failure: string | undefined;
  try {
    world.timeline.run(world.dice.between(0, 2000));
    storm(world);
    settle(world);
    checkLog(world);
  } catch (error) {
    const cause = error instanceof Violation ? error.message : ((error as Error).stack ?? String(error));
    failure = `at ${Math.round(world.timeline.nowMs)} ms, ${cause}`;
  }
  return { failure, peers, spectators, counts: world.counts };
}
