// The smallest game that shows what the engine does: each seat's inputs add up, and the first to 1,000 wins.

export const addingGame = {
  id: 'adding',
  joinsLate: true,
  seatLimit: () => 3,
  start: (_settings, seed) => ({ seed, steps: 0, sums: new Int32Array(3) }),
  step(state, inputs, _settings, cue) {
    for (let seat = 0; seat < inputs.length; seat++) state.sums[seat] += inputs[seat];
    cue({ kind: 'step', value: ++state.steps });
  },
  outcome({ sums }) {
    const winners = [...sums.keys()].filter((seat) => sums[seat] >= 1000);
    return winners.length > 0 ? { winners } : undefined;
  },
  bot: (_state, _settings, { seed, frame, seat }) => seed + 10 * frame + seat,
};

export const person = { name: 'Person', owner: 'tab' };
export const computer = { name: 'Computer', owner: '', bot: 'easy' };
export const setup = { settings: { seats: 2 }, seed: 5, seats: [person, computer] };

export const frameOf = (inputs, ...events) => ({ inputs, events });
export const seatEvent = (seat, holder) => ({ kind: 'seat', seat, holder });
