import type { Game } from '../game.ts';
import { MAX_PLAYING_PEERS } from '../limits.ts';
import type { Recording } from '../log.ts';
import { personOf } from '../peer-id.ts';
import type { MatchPlan } from '../match/types.ts';
import type { Simulation } from '../simulation.ts';
import { demand } from '../refusal.ts';
import { newEvening, scoreMatch } from './evening.ts';
import { successors } from './membership.ts';
import { COMPUTER, numberedName } from './names.ts';
import { addSeat, checkedSettings, rotateQueue } from './seating.ts';
import { allSeats, seatsOf, type RoomState, type Seat } from './state.ts';
import { cleanName } from './text.ts';

/** Random uint32s, which the room cannot draw for itself. */
export interface Draw {
  id: number;
  seed: number;
}

function begin(state: RoomState, game: Game, plan: MatchPlan, seatIds: number[]): void {
  state.match = { game: game.id, rules: game.rules, plan, seatIds, over: false };
  state.matchesStarted++;
  if (state.evening.ended) state.evening = newEvening();
  for (const member of state.members) member.ready = false;
}

/** The plan is made from one revision of the room: whoever is not in it joins late. */
export function startMatch(state: RoomState, game: Game, { id, seed }: Draw): void {
  const founders = [state.leader, ...successors(state)]
    .map((address) => ({
      address,
      seats: seatsOf(state, address).map((seat) => state.seats.indexOf(seat)),
    }))
    .filter(({ address, seats }) => address === state.leader || seats.length > 0);
  demand(
    founders.length <= MAX_PLAYING_PEERS,
    `A match takes ${MAX_PLAYING_PEERS} devices, yours among them: remove one seat.`,
  );
  const settings = game.checkSettings({ ...state.settings, seats: state.seats.length });
  const seats = state.seats.map(({ name, member, bot }) =>
    member ? { name, owner: personOf(member) } : { name, owner: '', bot },
  );
  const seatIds = state.seats.map((seat) => seat.id);
  begin(state, game, { id, setup: { settings, seed, seats }, founders }, seatIds);
}

/** Sets the room up for the rematch of a recording: its game and settings, with computers in all but `seat`. */
export function adoptRecording(state: RoomState, { game, setup, simulation }: Recording, seat: number): void {
  Object.assign(state, { game: game.id, rules: game.rules, settings: checkedSettings(game, setup.settings) });
  state.seats = allSeats(state).filter(({ controls }) => controls === 0);
  state.queue = [];
  for (const { bot = 'normal' } of simulation.seats.filter((_, other) => other !== seat)) {
    addSeat(state, { name: numberedName(state, COMPUTER), bot });
  }
}

/** A match that the leader plays on from a recording. Its seat may be a latecomer's, which no plan can name. */
export function startFromRecording(state: RoomState, { game, setup }: Recording, id: number): void {
  demand(
    state.members.length === 1,
    'Playing on from a replay is for one device alone: leave this room first.',
  );
  begin(state, game, { id, setup, founders: [{ address: state.leader, seats: [] }] }, []);
}

/** The room's seat behind each of the match's. There is none for a player who has left. */
function seatsInMatch(state: RoomState, { seats: holders }: Simulation): (Seat | undefined)[] {
  const { seatIds } = state.match!;
  // A latecomer's seat is not in the plan, and nor are those of a match that was resumed.
  const unplanned = allSeats(state).filter(({ id }) => !seatIds.includes(id));
  return holders.map(({ name, owner }, index) => {
    if (index < seatIds.length) return allSeats(state).find(({ id }) => id === seatIds[index]);
    const owned = unplanned.filter(({ member }) => member && personOf(member) === owner);
    const nth = holders.slice(seatIds.length, index).filter((holder) => holder.owner === owner).length;
    return owned.find((seat) => seat.name === name) ?? owned[nth];
  });
}

/** All scoring happens here, so a room that takes over another's state takes its result with it. */
export function finishMatch(state: RoomState, simulation: Simulation): void {
  state.match!.over = true;
  const seats = seatsInMatch(state, simulation);
  const names = seats.map((seat, index) => seat?.name ?? cleanName(simulation.seats[index].name));
  scoreMatch(state.evening, simulation, names);
  rotateQueue(
    state,
    seats.filter((seat) => seat !== undefined),
  );
}
