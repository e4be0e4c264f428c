import { applyIntent } from '../../src/lockstep/lobby/intents.ts';
import { revise } from '../../src/lockstep/group/leader.ts';
import { finishMatch, startMatch } from '../../src/lockstep/lobby/matches.ts';
import { openRoom } from '../../src/lockstep/lobby/membership.ts';
import { allSeats, gameOf, roomGame } from '../../src/lockstep/lobby/state.ts';
import { games as shipped } from '../../src/sim/games.ts';

const names = (seats) => seats.map(({ name }) => name).join(', ');

/** The reducer's state for a room that Ann leads. Each person's peer id is the name and ".1". */
export function room(game: string, guests: string[] = [], settings = {}, games = shipped) {
  const change = (edit) => (it.state = revise(it.state, games, edit));
  const it = {
    state: openRoom(gameOf(games, game), settings, { address: 'Ann.1', name: 'Ann', wantsSeat: true }),
    as: (name, intent) => change((draft) => applyIntent(draft, games, `${name}.1`, intent)),
    join: (name) => it.as(name, { kind: 'join', name, wantsSeat: true }),
    start: () => change((draft) => startMatch(draft, roomGame(games, draft), { id: 1, seed: 0 })),
    /** Ends the match with these scores by name, or 0. With `early`, the game has no outcome. */
    finish(byName = {}, early = false) {
      const { seats } = it.state.match!.plan.setup;
      const scores = seats.map(({ name }) => byName[name] ?? 0);
      const winners = [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores));
      const simulation = { game: { scores: () => scores }, seats, outcome: early ? undefined : { winners } };
      change((draft) => finishMatch(draft, simulation as never, { frame: 0, hash: 0 }));
    },
    play(byName = {}) {
      it.start();
      it.finish(byName);
    },
    seats: () => names(it.state.seats),
    queue: () => names(it.state.queue),
    points: () => it.state.evening.standings.map(({ name, points }) => `${name} ${points}`).join(', '),
    idOf: (name) => allSeats(it.state).find((seat) => seat.name === name)!.id,
  };
  guests.forEach(it.join);
  return it;
}
