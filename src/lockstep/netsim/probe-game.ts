import type { Game, Settings, State } from '../game.ts';
import { mix } from '../hash.ts';
import { MAX_SEATS } from '../limits.ts';

type ProbeState = { frame: number; tallies: Int32Array };
type ProbeSettings = { seats: number; frames: number };

/** A game that costs nothing to run, and in which every input changes the state. It ends after `frames`. */
export const probeGame: Game<ProbeState, ProbeSettings> = {
  id: 'probe',
  rules: 1,
  botVersion: 1,
  joinsLate: true,
  settingSpecs: { seats: { kind: 'integer', label: 'Seats', default: 2, min: 1, max: MAX_SEATS } },
  checkSettings: (given) => ({ seats: 2, frames: 2 ** 30, ...given }),
  seatLimit: () => MAX_SEATS,
  start: (_, seed) => ({ frame: 0, tallies: new Int32Array(MAX_SEATS).fill(seed) }),
  step(state, inputs): void {
    state.frame++;
    for (let seat = 0; seat < inputs.length; seat++)
      state.tallies[seat] = mix(state.tallies[seat], inputs[seat]);
  },
  scores: ({ tallies }) => [...tallies],
  outcome: ({ frame, tallies }, { frames }) => (frame >= frames ? { winners: [tallies[0] & 1] } : undefined),
  bot: ({ tallies }, _, { seat }) => tallies[seat] & 15,
};

/** The value of `fault` at which a faulty state also believes that the match is over. */
export const ENDS_EARLY = -1;

/**
 * Any game, with one more field through which its state can be corrupted safely. A state whose `fault` is
 * not zero has another hash, and its bots make other moves. `faultNow` is asked on every step.
 */
export function withFaultField(game: Game, faultNow: () => number): Game {
  return {
    ...game,
    start: (settings, seed) => ({ ...game.start(settings, seed), fault: 0 }),
    step(state, inputs, settings, cue): void {
      game.step(state, inputs, settings, cue);
      state.fault ||= faultNow();
    },
    outcome: (state: State, settings: Settings) =>
      state.fault === ENDS_EARLY ? { winners: [] } : game.outcome(state, settings),
    bot: (state, settings, turn) => game.bot(state, settings, turn) ^ Number(state.fault !== 0),
  };
}
