import type { Game } from '../game.ts';
import { MAX_SEATS_PER_PEER } from '../limits.ts';
import {
  allSeats,
  allSeatsOf,
  findMember,
  gameOf,
  roomGame,
  type RoomMatch,
  type RoomState,
} from './state.ts';

const distinct = (values: unknown[]): boolean => new Set(values).size === values.length;

/** Whether the settings are what the game itself would make of them: complete, known and in range. */
function areChecked(game: Game, settings: Record<string, unknown>): boolean {
  return Object.entries(game.checkSettings(settings)).every(([name, value]) => settings[name] === value);
}

function isSoundMatch({ game, rules, plan }: RoomMatch, games: readonly Game[]): boolean {
  const { setup, founders } = plan;
  const played = gameOf(games, game, rules);
  const seats = founders.flatMap((founder) => founder.seats);
  return (
    areChecked(played, setup.settings) &&
    setup.seats.length === setup.settings.seats &&
    founders.length > 0 &&
    distinct(founders.map(({ address }) => address)) &&
    distinct(seats) &&
    seats.every((seat) => seat < setup.seats.length)
  );
}

/** What the schema cannot see: whether the parts of a room from another peer fit together. */
export function isSound(state: RoomState, games: readonly Game[]): boolean {
  const { members, seats, match } = state;
  try {
    return (
      areChecked(roomGame(games, state), { ...state.settings, seats: seats.length }) &&
      findMember(state, state.leader) !== undefined &&
      distinct(members.map(({ address }) => address)) &&
      distinct(allSeats(state).map(({ id }) => id)) &&
      allSeats(state).every(({ member, bot, controls }) =>
        member ? !bot && findMember(state, member) : bot && controls === undefined,
      ) &&
      members.every(({ address }) => allSeatsOf(state, address).length <= MAX_SEATS_PER_PEER) &&
      (!match || isSoundMatch(match, games))
    );
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}
