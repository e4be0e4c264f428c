import { newestGames } from '../../src/lockstep/catalog.ts';
import type { Frame } from '../../src/lockstep/frame.ts';
import type { Game } from '../../src/lockstep/game.ts';
import { FRAMES_PER_SECOND } from '../../src/lockstep/limits.ts';
import {
  applyFrame,
  composeFrame,
  copySimulation,
  hasEnded,
  type Simulation,
} from '../../src/lockstep/simulation.ts';
import { games } from '../../src/sim/games.ts';
import { MAX_SIDE } from '../../src/sim/toolkit/grid.ts';
import { figureKey, startBotMatch } from '../bot-matches.ts';
import { percentile, type Figure } from '../figure.ts';

/** Longer than a match of Chroma Snake; a lone Classic snake would take hours to fill a large board. */
const FRAME_LIMIT = 5 * 60 * FRAMES_PER_SECOND;
const REPEATS = 7;

const startHardMatch = (game: Game, seats: number, board: object): Simulation =>
  startBotMatch(game, Array(seats).fill('hard'), 1, board);

/** Unlike the wall clock, this stands still while another program has the processor. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function playOn(simulation: Simulation): { log: Frame[]; timesMs: number[] } {
  const log: Frame[] = [];
  const timesMs: number[] = [];
  while (!hasEnded(simulation) && simulation.frame < FRAME_LIMIT) {
    const startMs = cpuMs();
    const frame = composeFrame(simulation, []);
    applyFrame(simulation, frame);
    timesMs.push(cpuMs() - startMs);
    log.push(frame);
  }
  return { log, timesMs };
}

function cpuMicrosecondsPerFrame(start: Simulation, log: Frame[]): number {
  const simulation = copySimulation(start);
  const startMs = cpuMs();
  for (const frame of log) applyFrame(simulation, frame);
  return (1000 * (cpuMs() - startMs)) / log.length;
}

function measureGame(game: Game): { id: string; usual: number; growth: number; largestMs: number } {
  const { seats, width, height } = game.checkSettings({});
  const wider = Math.round(width * Math.sqrt(10));
  const tenfold = { width: wider, height: Math.ceil((10 * width * height) / wider) };
  const runs = [{}, tenfold].map((board) => {
    const start = startHardMatch(game, seats, board);
    return { start, log: playOn(copySimulation(start)).log, best: Infinity };
  });
  // In turns, so that a busy spell on the machine slows both.
  for (let i = 0; i < REPEATS; i++) {
    for (const run of runs) run.best = Math.min(run.best, cpuMicrosecondsPerFrame(run.start, run.log));
  }
  const largest = { width: MAX_SIDE, height: MAX_SIDE };
  const { timesMs } = playOn(startHardMatch(game, game.seatLimit(game.checkSettings(largest)), largest));
  return {
    id: game.id,
    usual: runs[0].best,
    growth: runs[1].best / runs[0].best,
    largestMs: percentile(timesMs, 99),
  };
}

export async function measure(): Promise<Figure[]> {
  const results = newestGames(games).map(measureGame);
  const [steepest] = results.toSorted((a, b) => b.growth - a.growth);
  const [slowest] = results.toSorted((a, b) => b.largestMs - a.largestMs);
  return [
    ...results.map(({ id, usual }) => ({
      key: figureKey(id, 'frameMicroseconds'),
      value: usual,
      method: `CPU time of step and hash per frame, over up to five minutes of a default match of hard bots; best of ${REPEATS}.`,
    })),
    {
      key: 'frameCostGrowth',
      value: steepest.growth,
      target: { atMost: 12 },
      method: `The factor by which that time grows when the board's area grows tenfold; worst game (${steepest.id}).`,
    },
    {
      key: 'largestFrameMs',
      value: slowest.largestMs,
      target: { atMost: 8 },
      method: `99th percentile of the CPU time of step, hash and hard bots in every seat at 128 × 128; worst game (${slowest.id}).`,
    },
  ];
}
