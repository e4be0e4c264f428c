import type { Game } from '../game.ts';
import { MAX_PLAYING_PEERS } from '../limits.ts';
import type { Recording } from '../log.ts';
import { personOf } from '../peer-id.ts';
import type { MatchPlan } from '../match/types.ts';
import type { Simulation } from '../simulation.ts';
import { successors } from './membership.ts';
import { addSeat, checkedSettings, numberedName } from './seating.ts';
import type { RoomState } from './state.ts';

/** Random uint32s, which the room cannot draw for itself. */
export interface Draw {
  id: number;
  seed: number;
}

function begin(state: RoomState, game: Game, plan: MatchPlan, seatIds: number[]): void {
  state.match = { game: game.id, rules: game.rules, plan, seatIds, over: false };
  state.matchesStarted++;
  for (const member of state.members) member.ready = false;
}

/** The plan is made from one revision of the room: whoever is not in it joins late. */
export function startMatch(state: RoomState, game: Game, { id, seed }: Draw): void {
  const founders = [state.leader, ...successors(state)]
    .map((address) => ({
      address,
      seats: state.seats.flatMap(({ member }, seat) => (member === address ? [seat] : [])),
    }))
    .filter(({ address, seats }) => address === state.leader || seats.length > 0);
  if (founders.length > MAX_PLAYING_PEERS) {
    throw new RangeError(`A match takes ${MAX_PLAYING_PEERS} devices, yours among them: remove one seat.`);
  }
  const settings = game.checkSettings({ ...state.settings, seats: state.seats.length });
  const seats = state.seats.map(({ name, member, bot }) =>
    member ? { name, owner: personOf(member) } : { name, owner: '', bot },
  );
  const seatIds = state.seats.map((seat) => seat.id);
  begin(state, game, { id, setup: { settings, seed, seats }, founders }, seatIds);
}

/** A match that the leader plays on from a recording. Its seat may be a latecomer's, which no plan can name. */
export function startFromRecording(
  state: RoomState,
  { game, setup, simulation }: Recording,
  seat: number,
  id: number,
): void {
  if (state.members.length > 1) {
    throw new RangeError('Playing on from a replay is for one device alone: leave this room first.');
  }
  // A rematch has the recording's game, settings and number of seats.
  state.game = game.id;
  state.settings = checkedSettings(game, setup.settings);
  state.seats = state.seats.filter(({ member }) => member).slice(0, 1);
  for (const { bot = 'normal' } of simulation.seats.filter((_, other) => other !== seat)) {
    addSeat(state, { name: numberedName(state, 'Computer'), bot });
  }
  begin(state, game, { id, setup, founders: [{ address: state.leader, seats: [] }] }, []);
}

export function finishMatch(state: RoomState, { outcome, seats: holders }: Simulation): void {
  const match = state.match!;
  match.over = true;
  for (const winner of outcome?.winners ?? []) {
    const { name, owner } = holders[winner];
    // A latecomer's seat is not in the plan.
    const late = state.seats.filter(
      ({ id, member }) => member && personOf(member) === owner && !match.seatIds.includes(id),
    );
    const seat =
      winner < match.plan.setup.seats.length
        ? state.seats.find(({ id }) => id === match.seatIds[winner])
        : (late.find((one) => one.name === name) ?? late[0]);
    if (seat) seat.wins++;
  }
}
