import type { State } from '../../src/lockstep/game.ts';
import { applyFrame, startSimulation } from '../../src/lockstep/simulation.ts';
import { hashState } from '../../src/lockstep/state.ts';
import { chromaSnake } from '../../src/sim/chroma-snake/index.ts';
import { FIRST_WILD, headCell, isAlive, type Rules2State } from '../../src/sim/chroma-snake/state.ts';
import { distance } from '../../src/sim/toolkit/grid.ts';
import { startMatch, watchScreens } from './ours.ts';
import type { Scenario } from './scenario.ts';

/** The cell of each head but one seat's: by seat, and for wild snakes by the tag that they were born with. */
function heads(shown: State, except: number): Map<string, number> {
  const state = shown as Rules2State;
  const snakes = [...state.snakeLength.keys()].filter((snake) => snake !== except && isAlive(state, snake));
  return new Map(
    snakes.map((snake) => [
      snake < FIRST_WILD ? `seat ${snake}` : `${state.snakeTag[snake]}`,
      headCell(state, snake),
    ]),
  );
}

/**
 * Plays Chroma Snake with the normal computer's moves as everyone's keys. A correction is a guessed frame, the last of
 * its run, that differs from that frame as confirmed.
 */
export function countJumps(scenario: Scenario) {
  const { world, devices } = startMatch(scenario, chromaSnake);
  const bad = devices[scenario.bad!.index];
  const badSeat = devices[0].view.room!.seats.findIndex(({ member }) => member === bad.address);
  for (const device of devices) {
    device.options.readInput = () => {
      const { game, settings, seed } = device.match!.recording.simulation;
      const { frame, state } = device.match!.shown();
      const seat = device.view.room!.seats.findIndex(({ member }) => member === device.address);
      return game.bot(state, settings, { seat, level: 'normal', seed, frame });
    };
  }
  const good = devices.filter((device) => device !== bad);
  const guesses: { frame: number; hash: number; heads: Map<string, number> }[] = [];
  const running = new Map<unknown, (typeof guesses)[0]>();
  watchScreens(world, good, (device) => {
    const { frame, state } = device.match!.shown();
    if (frame > device.frame) {
      if (running.get(device)?.frame !== frame)
        running.set(device, { frame, hash: hashState(state), heads: heads(state, badSeat) });
    } else if (running.has(device)) {
      guesses.push(running.get(device)!);
      running.delete(device);
    }
  });
  world.runUntil(() => good.every(({ view }) => view.phase === 'over'), scenario.durationMs, 1000);

  const { game, setup, log } = good[0].match!.recording;
  const truth = startSimulation(game, setup);
  const counts = { corrections: 0, jumps: 0, playerJumps: 0 };
  for (const guess of guesses.filter(({ frame }) => frame <= log.length).sort((a, b) => a.frame - b.frame)) {
    while (truth.frame < guess.frame) applyFrame(truth, log.frameAt(truth.frame + 1));
    if (hashState(truth.state) === guess.hash) continue;
    const real = heads(truth.state, badSeat);
    const moved = [...guess.heads]
      .filter(
        ([snake, cell]) =>
          real.has(snake) && distance(truth.state as Rules2State, cell, real.get(snake)!) > 1,
      )
      .map(([snake]) => snake);
    counts.corrections++;
    counts.jumps += Number(moved.length > 0);
    counts.playerJumps += Number(moved.some((snake) => snake.startsWith('seat')));
  }
  return counts;
}
