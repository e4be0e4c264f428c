import { composeFrame, hasEnded } from '../../src/lockstep/simulation.ts';
import { Recording } from '../../src/lockstep/log.ts';
import { makeReplay } from '../../src/lockstep/replay/file.ts';
import { noise, randomBelow, seedRandom } from '../../src/sim/toolkit/random.ts';
import { readSettings } from '../../src/sim/toolkit/settings.ts';

const settingSpecs = {
  seats: { label: 'Seats', kind: 'integer', default: 2, min: 1, max: 16 },
  lengthFrames: { label: 'Length', kind: 'integer', default: 200, min: 1, max: 1_000_000 },
} as const;

/** An input's lowest bit counts for good, the next shows for one frame, and the others do nothing. */
export const tally = {
  id: 'tally',
  rules: 1,
  botVersion: 1,
  joinsLate: true,
  settingSpecs,
  checkSettings: (given) => readSettings(settingSpecs, given),
  seatLimit: () => 16,
  start: (_, seed) => ({ frame: 0, total: 0, shown: new Int32Array(16), random: seedRandom(seed) }),
  step(state, inputs, _, cue) {
    state.frame++;
    state.total += randomBelow(state.random, 10);
    for (let seat = 0; seat < inputs.length; seat++) {
      state.total += inputs[seat] & 1;
      state.shown[seat] = inputs[seat] & 2;
    }
    if (state.frame % 50 === 0) cue({ kind: state.frame % 100 === 0 ? 'round' : 'death', seat: 1 });
    cue({ kind: 'tick', value: state.frame });
  },
  scores: (state) => [...state.shown],
  outcome: (state, { lengthFrames }) => (state.frame >= lengthFrames ? { winners: [0] } : undefined),
  bot: (_, __, { seed, frame, seat }) => noise(seed, frame, seat) & 127,
};

/** The game, with `plant` run after each step from that frame on. */
export function tallyWith(fromFrame, plant) {
  return {
    ...tally,
    step(state, ...rest) {
      tally.step(state, ...rest);
      if (state.frame >= fromFrame) plant(state);
    },
  };
}

export const person = (name) => ({ name, owner: name.toLowerCase() });
export const computer = { name: 'Computer', owner: '', bot: 'normal' };

/** `events` are by frame. Every seat plays like the computer, whoever holds it. */
export function recordTally({ game = tally, seed = 7, frames = Infinity, events = {}, ...given } = {}) {
  const settings = game.checkSettings(given);
  const seats = Array.from({ length: settings.seats }, (_, seat) => (seat ? computer : person('Host')));
  const recording = new Recording(game, { settings, seed, seats });
  const { simulation } = recording;
  while (simulation.frame < frames && !hasEnded(simulation)) {
    const frame = simulation.frame + 1;
    const people = Array.from({ length: 16 }, (_, seat) => noise(seed, frame, seat) & 127);
    recording.advance(composeFrame(simulation, people, events[frame]));
  }
  return recording;
}

/** The same match played again with one input changed, for as long as it then lasts. */
export function withInput(recording, frame, seat, input) {
  const changed = new Recording(recording.game, recording.setup);
  for (let each = 1; each <= recording.log.length && !hasEnded(changed.simulation); each++) {
    const next = recording.log.frameAt(each);
    if (each === frame) next.inputs[seat] = input;
    changed.advance(next);
  }
  return changed;
}

/** The replay's text with some top-level fields replaced. */
export function edited(recording, fields) {
  return JSON.stringify({ ...JSON.parse(makeReplay(recording)), ...fields });
}
