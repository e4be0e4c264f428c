import { demand } from '../refusal.ts';
import { renameStanding } from './evening.ts';
import { allSeats, runningMatch, type Member, type RoomState, type Seat } from './state.ts';
import { cleanName } from './text.ts';

export const COMPUTER = 'Computer';

/** Equal for names that a reader could not tell apart, such as "Ann" and "ANN". */
export function nameKey(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase();
}

/** Whoever has a name of their own. A member's first seat goes by the member's. */
function named(state: RoomState): (Member | Seat)[] {
  const seats = allSeats(state).filter(({ controls }) => controls !== 0);
  return [...state.members.filter(({ copyOf }) => !copyOf), ...seats.sort((a, b) => a.id - b.id)];
}

/** The first of "STEM `from`", "STEM `from` + 1", … that is free. A long stem is cut to leave room. */
export function numberedName(state: RoomState, stem: string, from = 1): string {
  // Points go by name, so a newcomer must not be given that of someone who left.
  const away = state.absentees.flatMap(({ seats }) => seats);
  const inMatch = runningMatch(state)?.plan.setup.seats ?? [];
  const scored = stem === COMPUTER ? [] : [...state.evening.standings, ...away, ...inMatch];
  const taken = new Set([...state.members, ...named(state), ...scored].map(({ name }) => nameKey(name)));
  for (; ; from++) {
    const name = `${cleanName(stem, ` ${from}`.length)} ${from}`;
    if (!taken.has(nameKey(name))) return name;
  }
}

/** What `typed` comes to as a name, unless it is blank or that of someone other than `bearer`. */
export function checkedName(state: RoomState, typed: string, bearer?: Member | Seat): string {
  const name = cleanName(typed);
  demand(name, 'A name cannot be blank: type at least one character.');
  const other = named(state).find((one) => one !== bearer && nameKey(one.name) === nameKey(name));
  demand(!other, `Someone here is called ${other?.name}: choose another name.`);
  return name;
}

export function rename(state: RoomState, bearer: Member | Seat, typed: string): void {
  const name = checkedName(state, typed, bearer);
  renameStanding(state.evening, bearer.name, name);
  bearer.name = name;
}

/** Of two with one name, as when someone comes back to find theirs taken, the later gets a number. */
export function settleNames(state: RoomState): void {
  const seen = new Set<string>();
  for (const bearer of named(state)) {
    if (seen.has(nameKey(bearer.name))) bearer.name = numberedName(state, bearer.name, 2);
    seen.add(nameKey(bearer.name));
  }
  for (const seat of allSeats(state)) {
    if (seat.controls === 0) seat.name = state.members.find(({ address }) => address === seat.member)!.name;
  }
}
