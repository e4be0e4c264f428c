import type { Game } from '../game.ts';
import type { RoomView, SeatView } from './session-types.ts';
import { seatLimit } from '../lobby/seating.ts';
import { roomGame, runningMatch, type RoomState, type Seat } from '../lobby/state.ts';

/** The part of the view that follows from the room's state alone. */
export function lobbyView(state: RoomState, games: readonly Game[]): Omit<RoomView, 'members'> {
  const { settings, leader, locked, chat, evening, pastWinners, hostIdle, takeoverBy, match } = state;
  const game = roomGame(games, state);
  const seatView = ({ id, name, member, bot, controls, colour, sitsOut, filler }: Seat): SeatView => {
    const wins = evening.standings.find((standing) => standing.name === name)?.wins ?? 0;
    return { id, name, member, bot, wins, controls, colour, sitsOut, filler };
  };
  return {
    game,
    settings,
    leader,
    seats: state.seats.map(seatView),
    queue: state.queue.map(seatView),
    seatLimit: seatLimit(game, settings),
    evening,
    pastWinners,
    matchSeatIds: match?.seatIds ?? [],
    resuming: !!runningMatch(state)?.resuming,
    result: match && state.apartFrom.length > 0 ? 'provisional' : match?.final && 'final',
    hostIdle,
    takeover: takeoverBy ? { by: takeoverBy } : undefined,
    locked,
    chat,
  };
}
