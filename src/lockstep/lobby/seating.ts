import type { BotLevel, Game, SettingValue } from '../game.ts';
import { MAX_SEATS } from '../limits.ts';
import { runningMatch, seatsOf, type RoomState, type Seat } from './state.ts';

/** A first match should be fun, and the leader can raise it. */
const FILLER_LEVEL: BotLevel = 'easy';

function fewestSeats(game: Game): number {
  const spec = game.settingSpecs.seats;
  return spec?.kind === 'integer' ? spec.min : 1;
}

export function seatLimit(game: Game, settings: Record<string, SettingValue>): number {
  return Math.min(MAX_SEATS, game.seatLimit({ ...settings, seats: fewestSeats(game) }));
}

/** As a room keeps them. Throws the game's RangeError if they are wrong, or too tight for `seats`. */
export function checkedSettings(
  game: Game,
  given: Record<string, unknown>,
  seats = fewestSeats(game),
): Record<string, SettingValue> {
  const settings: Record<string, SettingValue> = game.checkSettings({ ...given, seats });
  delete settings.seats;
  return settings;
}

/** How many more people can sit down. Computers give way to them. */
export function seatsForPeople(state: RoomState, game: Game): number {
  const running = runningMatch(state);
  const held = state.absentees.flatMap(({ seats, heldIn }) =>
    running && heldIn === running.plan.id ? seats : [],
  );
  return seatLimit(game, state.settings) - state.seats.filter((seat) => seat.member).length - held.length;
}

/** The first of "STEM `from`", "STEM `from` + 1", … that nobody here is called. */
export function numberedName(state: RoomState, stem: string, from = 1): string {
  const taken = new Set([...state.members, ...state.seats].map(({ name }) => name));
  while (taken.has(`${stem} ${from}`)) from++;
  return `${stem} ${from}`;
}

export function addSeat(state: RoomState, seat: Omit<Seat, 'id' | 'wins'>): void {
  state.seats.push({ id: state.nextId++, wins: 0, ...seat });
}

/** Who stands up first: a computer, then a second player at one device, then whoever came last. */
function leastClaim(state: RoomState): Seat | undefined {
  return (
    state.seats.findLast((seat) => seat.filler) ??
    state.seats.findLast((seat) => seat.bot) ??
    state.seats.findLast((seat) => seatsOf(state, seat.member!)[0] !== seat) ??
    state.seats.at(-1)
  );
}

/** After any change: seats those who wait, and brings the count within what the game takes. */
export function arrangeSeats(state: RoomState, game: Game): void {
  for (const { address, name, wantsSeat, copyOf } of state.members) {
    const waits = wantsSeat && !copyOf && seatsOf(state, address).length === 0;
    if (waits && seatsForPeople(state, game) > 0) addSeat(state, { name, member: address });
  }
  state.seats.sort((a, b) => Number(!a.member) - Number(!b.member) || a.id - b.id);
  const most = (): number =>
    state.seats.some((seat) => seat.filler) ? fewestSeats(game) : seatLimit(game, state.settings);
  while (state.seats.length > most()) state.seats.splice(state.seats.indexOf(leastClaim(state)!), 1);
  while (state.seats.length < fewestSeats(game)) {
    addSeat(state, { name: numberedName(state, 'Computer'), bot: FILLER_LEVEL, filler: true });
  }
}
