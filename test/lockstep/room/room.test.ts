import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Match } from '../../../src/lockstep/match/match.ts';
import { startMatch } from '../../../src/lockstep/lobby/matches.ts';
import { openRoom } from '../../../src/lockstep/lobby/membership.ts';
import { MAX_MESSAGE_LENGTH, parseRoomMessage } from '../../../src/lockstep/lobby/messages.ts';
import { Room } from '../../../src/lockstep/lobby/room.ts';
import { gameOf } from '../../../src/lockstep/lobby/state.ts';
import { games } from '../../../src/sim/games.ts';

const [ANN, BEN, CAT] = ['Ann.1', 'Ben.1', 'Cat.1'];

/** Three rooms that are all linked, with Ann as leader, and every message that they have exchanged. */
function trio() {
  const rooms = {};
  for (const address of [ANN, BEN, CAT]) {
    const self = { address, name: address.slice(0, 3), wantsSeat: true };
    rooms[address] = new Room(games, self, address === ANN ? openRoom(games[0], {}, self) : undefined);
    for (const other of [ANN, BEN, CAT]) if (other !== address) rooms[address].linkOpened(other);
  }
  const said = [];
  let nowMs = 0;
  const settle = () => {
    for (let round = 0; round < 6; round++) {
      nowMs += 50;
      for (const [from, room] of Object.entries(rooms)) {
        room.tick(nowMs);
        for (const { kind, to, text } of room.takeOutput()) {
          if (kind !== 'send') continue;
          said.push(JSON.parse(text));
          rooms[to]?.receive(from, text);
        }
      }
    }
  };
  const forge = (from, to, message) => {
    rooms[to].receive(from, JSON.stringify(message));
    settle();
  };
  settle();
  assert.is(rooms[CAT].state.members.length, 3);
  return { rooms, said, settle, forge };
}

test('a member cannot ask for what is the leader’s, or in another’s name', () => {
  const { rooms, forge } = trio();
  const before = rooms[ANN].state;
  forge(CAT, ANN, { type: 'request', from: CAT, request: { kind: 'lock', locked: true } });
  forge(CAT, ANN, { type: 'request', from: CAT, request: { kind: 'remove-seat', id: 0 } });
  const edition = { ...before, members: 3 };
  forge(CAT, ANN, { type: 'standing', standing: { edition, hops: 1, behind: [CAT, BEN, ANN] } });
  for (const from of [ANN, BEN])
    forge(CAT, ANN, { type: 'request', from, request: { kind: 'chat', text: 'lie' } });
  assert.is(rooms[ANN].state, before);
  forge(CAT, ANN, { type: 'request', from: CAT, request: { kind: 'chat', text: 'true' } });
  assert.is(rooms[BEN].state.chat[0].text, 'true');
});

test('a member cannot rewrite the room, or turn another member away', () => {
  const { rooms, forge } = trio();
  const state = { ...rooms[ANN].state, revision: 99, leader: CAT };
  for (const to of [ANN, BEN]) {
    forge(CAT, to, { type: 'state', state });
    forge(CAT, to, { type: 'turned-away', barrier: 'removed' });
    assert.equal([rooms[to].copy.leader, rooms[to].exclusion], [ANN, undefined]);
  }
});

test('a room whose parts do not fit is not taken, even from the leader', () => {
  const { rooms, settle, forge } = trio();
  rooms[ANN].edit((draft) => startMatch(draft, games[0], { id: 1, seed: 1 }));
  settle();
  const before = rooms[BEN].copy;
  for (const spoil of [
    (state) => (state.game = 'chess'),
    (state) => (state.settings.width = 1e6),
    (state) => (state.leader = 'Dan.1'),
    (state) => (state.members[0].name = '\u202eAnn'),
    (state) => delete state.match.plan.setup.settings.width,
    (state) => state.match.plan.setup.seats.pop(),
    (state) => (state.match.plan.founders[1].seats = [0]),
  ]) {
    const state = structuredClone({ ...before, revision: 99 });
    spoil(state);
    forge(ANN, BEN, { type: 'state', state });
    assert.is(rooms[BEN].copy, before, `${spoil}`);
  }
  forge(ANN, BEN, { type: 'state', state: { ...before, revision: 99 } });
  assert.is(rooms[BEN].copy.revision, 99);
});

test('an overlong message is refused unread', () => {
  const message = JSON.stringify({ type: 'turned-away', barrier: 'locked' });
  assert.ok(parseRoomMessage(message.padEnd(MAX_MESSAGE_LENGTH)));
  assert.not.ok(parseRoomMessage(message.padEnd(MAX_MESSAGE_LENGTH + 1)));
});

/** The message with the value at its nth place replaced. */
function mutated(message, nth, value) {
  const copy = structuredClone(message);
  const places = (parent) =>
    Object.entries(parent).flatMap(([key, child]) => [
      [parent, key],
      ...(typeof child === 'object' ? places(child) : []),
    ]);
  const all = places(copy);
  const [parent, key] = all[nth % all.length];
  parent[key] = value;
  return copy;
}

test('no message makes a room throw, or gives it a match that cannot begin', () => {
  const sample = trio();
  sample.rooms[ANN].edit((draft) => startMatch(draft, games[0], { id: 1, seed: 1 }));
  sample.rooms[BEN].send({ kind: 'add-seat', name: 'More' });
  sample.settle();
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.nat(20),
    fc.constantFrom(ANN, BEN, CAT, 'Dan.1', undefined, []),
  );
  const honest = fc.oneof(
    fc.constantFrom(...sample.said),
    fc.constant(sample.said.findLast(({ state }) => state)),
  );
  const message = fc.oneof(
    {
      weight: 9,
      arbitrary: fc.tuple(honest, fc.nat(), value).map((parts) => JSON.stringify(mutated(...parts))),
    },
    fc.oneof(fc.string({ unit: 'binary' }), fc.json()),
  );
  const ends = fc.shuffledSubarray([ANN, BEN, CAT], { minLength: 2, maxLength: 2 });
  const property = fc.property(fc.array(fc.tuple(ends, message), { minLength: 8, maxLength: 8 }), (steps) => {
    const { rooms, settle } = trio();
    for (const [[from, to], text] of steps) rooms[to].receive(from, text);
    settle();
    for (const [self, { copy }] of Object.entries(rooms)) {
      if (!copy.match) continue;
      const game = gameOf(games, copy.match.game, copy.match.rules);
      const options = {
        game,
        plan: copy.match.plan,
        self,
        names: [],
        nowMs: 0,
        countdownMs: 0,
        readInput: () => 0,
      };
      new Match(options).tick(100);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test.run();
