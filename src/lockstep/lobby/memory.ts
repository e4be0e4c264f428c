import * as v from 'valibot';
import { listSchema } from '../frame.ts';
import type { BotLevel, Game } from '../game.ts';
import { MAX_SEATS, MAX_SEATS_PER_PEER } from '../limits.ts';
import { demand } from '../refusal.ts';
import { eveningSchema, pastWinnersSchema, type Evening, type PastWinner } from './evening.ts';
import { addSeat, arrangeSeats } from './seating.ts';
import { seatSchema, type RoomState } from './state.ts';

/** What a former member brings to a room that it opens again. Each part is as `RoomView` gave it. */
export interface RoomMemory {
  /** That device's own seats, and the computers'. */
  seats?: { name: string; controls?: number; colour?: number; bot?: BotLevel; filler?: true }[];
  evening?: Evening;
  pastWinners?: PastWinner[];
}

export const roomMemorySchema: v.GenericSchema<RoomMemory> = v.object({
  seats: v.optional(
    listSchema(
      v.pick(seatSchema, ['name', 'controls', 'colour', 'bot', 'filler']),
      MAX_SEATS + MAX_SEATS_PER_PEER,
    ),
  ),
  evening: v.optional(eveningSchema),
  pastWinners: v.optional(pastWinnersSchema),
});

/** For a room that has just been opened, whose only member is its host. */
export function recall(state: RoomState, game: Game, memory: RoomMemory = {}): RoomState {
  const parsed = v.safeParse(roomMemorySchema, memory);
  demand(parsed.success, 'That is not the memory of a room: pass its parts as the room’s view gave them.');
  const { seats = [], evening = state.evening, pastWinners = [] } = parsed.output;
  const [host] = state.members;
  Object.assign(state, { evening, pastWinners, seats: [] });
  for (const seat of seats.filter(({ bot }) => bot).slice(0, MAX_SEATS)) {
    addSeat(state, { ...seat, controls: undefined });
  }
  for (let controls = 0; controls < MAX_SEATS_PER_PEER; controls++) {
    const seat = seats.find((one) => !one.bot && one.controls === controls);
    if (seat) addSeat(state, { name: seat.name, colour: seat.colour, controls, member: host.address });
    if (seat && controls === 0) host.name = seat.name;
  }
  arrangeSeats(state, game);
  return state;
}
