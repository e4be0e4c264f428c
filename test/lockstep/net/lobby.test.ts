import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FakeNetwork, GAMES } from '../../support/fake-network.ts';
import { tally } from '../../support/tally-game.ts';

const SHORT = { settings: { lengthFrames: 30 } };
const wins = (device) => device.view.room.seats.map((seat) => seat.wins);

test('a host is in its lobby at once, and plays with no server', () => {
  const network = new FakeNetwork();
  network.serverUp = false;
  const ann = network.host('Ann');
  assert.is(ann.view.phase, 'lobby');
  ann.send({ kind: 'add-seat', name: 'Ben' });
  ann.send({ kind: 'start' });
  network.playOn([ann]);
  assert.equal(
    [ann.view.signaling, ann.view.problem, ann.match.status().seats],
    ['offline', undefined, [0, 1]],
  );

  network.serverUp = true;
  network.until('the code works', () => ann.view.signaling === 'online', 2000);
  const cat = network.join('Cat');
  network.until('Cat plays', () => cat.plays);
  network.playOn([ann, cat]);
});

test('names, seats, settings, ready and chat reach everyone', () => {
  const network = new FakeNetwork();
  const all = network.room(['Ann', 'Ben', ''], { game: 'chroma-snake' });
  const [ann, ben, third] = all;
  assert.equal(ann.memberNames, ['Ann', 'Ben', 'Player 1']);
  third.send({ kind: 'rename', name: '猫 🐈' });
  ben.send({ kind: 'add-seat' });
  ben.send({ kind: 'ready', ready: true });
  ben.send({ kind: 'chat', text: '<b>hi</b>' });
  ann.send({ kind: 'add-seat', bot: 'hard' });
  ann.send({ kind: 'change-settings', settings: { width: 20 } });
  network.settle(all);
  const { room } = third.view;
  assert.equal(third.seatNames, ['Ann', 'Ben', '猫 🐈', 'Player 2', 'Computer 1']);
  assert.equal([room.settings.width, room.members[1].ready], [20, true]);
  assert.equal([room.chat[0].name, room.chat[0].text], ['Ben', '<b>hi</b>']);
  network.run(2000);
  assert.is(ann.view.room.members[1].pingMs, 2 * network.latencyMs);
});

test('a refused intent says why and changes nothing', () => {
  const network = new FakeNetwork();
  const all = network.room(['Ann', 'Ben'], { game: 'chroma-snake' });
  const [ann, ben] = all;
  const before = ann.view.room.settings;
  ann.send({ kind: 'change-settings', settings: { width: 129 } });
  for (const kind of ['start', 'pause', 'lock', 'back-to-lobby'])
    ben.send({ kind, locked: true, paused: true });
  network.settle(all);
  assert.match(ann.refusals[0], /width.*128/);
  assert.equal(ben.refusals, Array(4).fill('Only the host can do that: ask Ann.'));
  assert.equal([ann.view.phase, ann.view.room.settings, ann.view.room.locked], ['lobby', before, false]);
});

test('a chatterer is slowed down and told so', () => {
  const network = new FakeNetwork();
  const all = network.room(['Ann', 'Ben']);
  for (let line = 0; line < 10; line++) all[1].send({ kind: 'chat', text: `${line}` });
  network.settle(all);
  assert.equal([all[0].view.room.chat.length, all[1].refusals.length], [6, 4]);
});

test('wins add up over rematches, and a second press of Start starts nothing', () => {
  const network = new FakeNetwork();
  const all = network.room(['Ann', 'Ben'], SHORT);
  for (const count of [1, 2]) {
    all[0].send({ kind: 'start' });
    const { match } = all[0];
    all[0].send({ kind: 'start' });
    assert.is(all[0].match, match);
    network.until('all play', () => all.every(({ view }) => view.phase === 'playing'));
    network.until('it is over', () => all.every(({ view }) => view.phase === 'over'));
    network.settle(all);
    assert.equal(wins(all[1]), [count, 0]);
  }
  all[0].send({ kind: 'choose-game', game: 'chroma-chase' });
  network.settle(all);
  assert.equal([all[1].view.phase, all[1].match, wins(all[1])], ['lobby', undefined, [2, 0, 0]]);
});

for (const [how, end] of Object.entries({
  'with a goodbye': (_, device) => device.session.close(),
  'without one': (network, device) => network.kill(device),
})) {
  for (const who of [0, 1]) {
    test(`a reload of the ${who ? 'guest' : 'host'}, ${how}, gets name, seats and wins back`, () => {
      const network = new FakeNetwork();
      const all = network.room(['Ann', 'Ben'], SHORT);
      all[who].send({ kind: 'add-seat', name: 'Second' });
      network.settle(all);
      all[0].send({ kind: 'start' });
      network.until('it is won', () => wins(all[1])[0] === 1);
      const seats = (device) => device.view.room.seats.map(({ id, name, wins }) => [id, name, wins]);
      const before = seats(all[0]);
      end(network, all[who]);
      const startMs = network.nowMs;
      all[who] = network.join('Unsaved', { secret: all[who].secret });
      assert.ok(network.nowMs - startMs < 4000);
      assert.is(all[who].view.phase, 'lobby');
      network.settle(all);
      assert.equal(seats(all[1 - who]), before);
      assert.equal(all[0].memberNames.toSorted(), ['Ann', 'Ben']);
    });
  }
}

test('a duplicated tab is a second player, and removing it leaves the first one welcome', () => {
  const network = new FakeNetwork();
  const [ann, ben] = network.playing(['Ann', 'Ben']);
  const copy = network.join('Ben', { secret: ben.secret });
  network.until('the copy plays', () => copy.plays);
  network.playOn([ann, ben, copy]);
  assert.equal(ann.seatNames, ['Ann', 'Ben', 'Ben 2']);
  assert.equal([ben.match.status().seats, copy.match.status().seats], [[1], [2]]);

  ann.send({ kind: 'remove-member', address: copy.address });
  network.settle([ann, ben]);
  ben.session.close();
  assert.is(network.join('Ben', { secret: ben.secret }).view.phase, 'playing');
});

test('a removed person is told, and stays out after a reload and a change of leader', () => {
  const network = new FakeNetwork();
  const [ann, ben, cat] = network.playing(['Ann', 'Ben', 'Cat']);
  ann.send({ kind: 'remove-member', address: cat.address });
  network.until('the computer has the seat', () => ben.match.recording.simulation.seats[2].bot, 1000);
  network.playOn([ann, ben]);
  assert.equal([cat.view.phase, cat.view.failure], ['closed', 'removed']);
  ann.session.close();
  assert.is(network.join('Not Cat', { secret: cat.secret }).view.failure, 'removed');
  assert.equal(ben.memberNames, ['Ben']);
});

test('a locked room shows a stranger nothing, and lets a reload in', () => {
  const network = new FakeNetwork();
  const [ann, ben] = network.room(['Ann', 'Ben']);
  ann.send({ kind: 'lock', locked: true });
  ann.send({ kind: 'chat', text: 'private' });
  network.settle([ann, ben]);
  ann.sent.reliable = ben.sent.reliable = [];
  const stranger = network.join('Cat');
  assert.match(stranger.view.problem, /locked/);
  assert.not.match(Buffer.concat(ann.sent.reliable).toString(), 'private');
  ben.session.close();
  assert.is(network.join('Ben', { secret: ben.secret }).view.phase, 'lobby');
});

test('a room takes 32 spectators, each with one or two links, and then is full', () => {
  const network = new FakeNetwork();
  const all = network.room(Array(35).fill(''), { game: 'chroma-chase' });
  assert.is(network.join('Late').view.failure, 'room-full');
  all[0].send({ kind: 'start' });
  network.playOn(all);
  for (const spectator of all.slice(3)) {
    assert.is(spectator.match.status().role, 'watching');
    assert.ok(network.wiresOf(spectator).length <= 2);
  }
});

test('a peer of another version is told which side must update, and the room goes on', () => {
  const network = new FakeNetwork();
  const ann = network.host('Ann');
  const withTally = (change) => ({ games: [{ ...tally, ...change }, ...GAMES.slice(1)] });
  assert.is(network.join('Ben', withTally({ rules: 2 })).view.failure, 'room-outdated');
  assert.is(network.join('Cat', withTally({ botVersion: 0 })).view.failure, 'self-outdated');
  assert.is(network.join('Dan', { games: GAMES.slice(1) }).view.failure, 'self-outdated');
  assert.equal([ann.view.phase, ann.memberNames], ['lobby', ['Ann']]);
});

test('an unknown room and an unreachable server are each named within seconds', () => {
  const network = new FakeNetwork();
  assert.match(network.join('Ann').view.problem, /^No room is open/);
  network.serverUp = false;
  const ben = network.join('Ben');
  assert.match(ben.view.problem, /^The server cannot be reached/);
  assert.ok(network.nowMs < 8000);
  network.run(100);
  assert.is(ben.tick, undefined, 'a closed session stops its ticker');
});

test.run();
