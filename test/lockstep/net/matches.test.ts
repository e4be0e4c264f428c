import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { recordBots } from '../../../src/lockstep/replay/record.ts';
import { classicSnake } from '../../../src/sim/classic-snake/index.ts';
import { MATCH } from '../../../src/lockstep/transport/framing.ts';
import { FakeNetwork } from '../../support/fake-network.ts';
import { person, recordTally, tally } from '../../support/tally-game.ts';

const paused = (device) => device.match.recording.simulation.paused;

test('whoever joins as Start is pressed is in, or joins late', () => {
  const wasFounder = new Set();
  for (let headStartMs = 0; headStartMs <= 250; headStartMs += 10) {
    const network = new FakeNetwork();
    const [ann, ben] = network.room(['Ann', 'Ben']);
    const cat = network.add('Cat');
    network.run(headStartMs);
    ann.send({ kind: 'start' });
    network.until('Cat plays', () => cat.plays, 2000);
    network.playOn([ann, ben, cat]);
    assert.equal(cat.match.status().seats, [2]);
    assert.equal(ben.seatNames, ['Ann', 'Ben', 'Cat']);
    wasFounder.add(ann.match.plan.founders.length === 3);
  }
  assert.is(wasFounder.size, 2, 'the moments tried lie on both sides of Start');
});

test('the match, the room and its code outlive a host that is killed', () => {
  const network = new FakeNetwork();
  const [ann, ...rest] = network.playing(['Ann', 'Ben', 'Cat', 'Dan']);
  network.kill(ann);
  network.playOn(rest);
  const eve = network.join('Eve');
  network.until('Eve plays', () => eve.plays);
  network.playOn([...rest, eve]);
  network.settle([...rest, eve]);
  assert.equal([eve.view.room.leader, eve.match.status().leader], [rest[0].address, rest[0].address]);
});

test('a closed tab hands over its seat and the lead at once', () => {
  const network = new FakeNetwork();
  const [ann, ben, cat] = network.playing(['Ann', 'Ben', 'Cat']);
  ann.session.close();
  const done = () => cat.match.recording.simulation.seats[0].bot && cat.view.room.leader === ben.address;
  network.until('Ben leads', done, 400);
});

test('the room follows when the match passes over a leader that froze', () => {
  const network = new FakeNetwork();
  const all = network.playing(['Ann', 'Ben', 'Cat']);
  all[0].frozen = true;
  network.run(4000);
  all[0].frozen = false;
  network.until('Ann is back', () => all[1].match.players().at(-1) === all[0].address);
  network.until('Ben leads the room', () => all.every(({ view }) => view.room.leader === all[1].address));
  all[1].send({ kind: 'pause', paused: true });
  network.until('all are paused', () => all.every(paused));
});

for (const game of ['tally', 'chroma-chase']) {
  test(`a reload in a match of ${game} regains its seat, though a latecomer wanted it`, () => {
    const network = new FakeNetwork();
    const [ann, ben, cat] = network.playing(['Ann', 'Ben', 'Cat'], { game });
    ben.session.close();
    const dan = network.join('Dan');
    const again = network.join('', { secret: ben.secret });
    network.until('Ben plays', () => again.plays, 3000);
    network.playOn([ann, again, cat, dan]);
    assert.equal(again.match.status().seats, [1]);
    assert.equal(ann.seatNames.slice(0, 3), ['Ann', 'Ben', 'Cat']);
  });
}

test('a latecomer to Chase watches, and has a seat at the rematch', () => {
  const network = new FakeNetwork();
  const [ann] = network.playing(['Ann'], { game: 'chroma-chase' });
  const ben = network.join('Ben');
  network.playOn([ann, ben]);
  assert.is(ben.match.status().role, 'watching');
  ann.send({ kind: 'back-to-lobby' });
  ann.send({ kind: 'start' });
  network.until('Ben plays', () => ben.plays);
  network.playOn([ann, ben]);
  assert.equal(ben.match.status().seats, [1]);
});

test('a spectator can take a seat in a running match, and its win counts', () => {
  const network = new FakeNetwork();
  const lastSeatWins = { ...tally, outcome: (state) => (state.frame >= 150 ? { winners: [1] } : undefined) };
  const games = [lastSeatWins];
  const ann = network.host('Ann', { games });
  ann.send({ kind: 'start' });
  const ben = network.join('Ben', { games, watch: true });
  network.playOn([ann, ben]);
  assert.equal([ben.match.status().role, ben.seatNames], ['watching', ['Ann']]);
  ben.send({ kind: 'add-seat' });
  network.until('Ben plays', () => ben.plays, 2000);
  network.until('Ben has won', () => ben.view.room.seats[1].wins === 1);
});

test('a leader without a seat still leads the match', () => {
  const network = new FakeNetwork();
  const all = network.room(['Ann', 'Ben']);
  all[0].send({ kind: 'remove-seat', id: all[0].view.room.seats[0].id });
  all[0].send({ kind: 'start' });
  network.playOn(all);
  assert.equal(all[1].match.plan.founders, [
    { address: all[0].address, seats: [] },
    { address: all[1].address, seats: [0] },
  ]);
});

test('a spectator whose player vanishes finds another', () => {
  const network = new FakeNetwork();
  const [ann, ben] = network.playing(['Ann', 'Ben']);
  const cat = network.join('Cat', { watch: true });
  network.playOn([ann, ben, cat]);
  assert.is(network.wiresOf(cat).length, 1);
  network.kill(ann);
  network.playOn([ben, cat]);
  network.settle([ben, cat]);
});

test('the room and the links send nothing during a match', () => {
  const network = new FakeNetwork();
  const all = network.playing(['Ann', 'Ben', 'Cat']);
  network.run(1000);
  for (const { sent } of all) sent.reliable = [];
  network.run(10_000);
  assert.equal(
    all.flatMap(({ sent }) => sent.reliable.filter(([tag]) => tag !== MATCH)),
    [],
  );
});

test('hiding the page pauses a match only while nobody else is there', () => {
  const network = new FakeNetwork();
  const [ann] = network.playing(['Ann']);
  ann.session.setHidden(true);
  network.until('it pauses', () => paused(ann), 500);
  ann.session.setHidden(false);
  network.run(1000);
  assert.ok(paused(ann), 'it waits for the player');
  ann.send({ kind: 'pause', paused: false });
  network.until('it resumes', () => !paused(ann), 500);

  ann.session.setHidden(true);
  network.until('it pauses again', () => paused(ann), 500);
  const ben = network.join('Ben');
  network.until('Ben plays', () => ben.plays && !paused(ben), 2000);
  network.playOn([ann, ben]);
  assert.not.ok(paused(ann));
});

test('playing on from a recording keeps its frames, and gives the other seats to the computer', () => {
  const network = new FakeNetwork();
  const ann = network.host('Ann', { game: 'chroma-chase' });
  const recording = recordTally({ frames: 90 });
  const hash = recording.hashAt(90);
  ann.session.playFrom(recording, 1);
  assert.is(ann.view.phase, 'playing');
  network.playOn([ann]);
  const { simulation } = ann.match.recording;
  assert.equal([ann.match.recording.hashAt(90), ann.match.status().seats], [hash, [1]]);
  assert.equal(
    simulation.seats.map(({ bot }) => !!bot),
    [true, false],
  );
});

test('whoever plays on from a recording has their own name, and a rematch has its settings and seats', () => {
  const network = new FakeNetwork();
  const ann = network.host('Ann');
  const settings = classicSnake.checkSettings({ seats: 3, width: 17, moveFrames: 2 });
  ann.session.playFrom(recordBots(classicSnake, { settings, seed: 1, level: 'hard', frames: 4 }), 1);
  network.until('the seat is taken', () => ann.match.recording.simulation.frame > 5);
  const holders = () => ann.match.recording.simulation.seats.map(({ name, bot }) => `${name} ${bot ?? ''}`);
  assert.equal(holders(), ['Computer 1 hard', 'Ann ', 'Computer 3 hard']);
  ann.session.send({ kind: 'back-to-lobby' });
  ann.session.send({ kind: 'start' });
  assert.equal(holders(), ['Ann ', 'Computer 1 hard', 'Computer 2 hard']);
  const { width, moveFrames } = ann.match.recording.setup.settings;
  assert.equal([ann.match.recording.game.id, width, moveFrames], ['classic-snake', 17, 2]);
});

test('a match that is resumed is paused, and its seats have not changed hands', () => {
  const network = new FakeNetwork();
  const ann = network.host('Ann');
  const owner = ann.view.self.split('.')[0];
  const events = { 20: [{ kind: 'seat', seat: 1, holder: { name: 'Ann', owner } }] };
  const recording = recordTally({ frames: 40, events });
  ann.session.resume(recording, 7);
  network.run(1000);
  const changed = recording.log
    .eventsAt(41)
    .flatMap((event) => (event.kind === 'seat' ? event.seat : event.kind));
  assert.equal([ann.match.plan.id, ann.match.status().seats, changed], [7, [1], [0, 'pause']]);
  assert.equal([recording.log.length, paused(ann)], [41, true]);
});

test('a match that the host ends early is over for everyone, on one state', () => {
  const network = new FakeNetwork();
  const all = [network.host('Ann'), network.join('Ben')];
  network.until('Ben is in', () => all[1].view.room);
  all[0].session.send({ kind: 'start' });
  network.playOn(all);
  all[0].session.send({ kind: 'end-match' });
  network.until('it is over', () => all.every(({ view }) => view.phase === 'over'));
  network.run(500);
  assert.equal(all[0].match.recording.simulation.state, all[1].match.recording.simulation.state);
  all[0].session.send({ kind: 'start' });
  network.until('the rematch runs', () => all.every(({ view }) => view.phase === 'playing'));
});

test('a friend can join a match that was played on from a latecomer’s seat', () => {
  const network = new FakeNetwork();
  const ann = network.host('Ann');
  const events = { 20: [{ kind: 'seat', seat: 2, holder: person('Late') }] };
  ann.session.playFrom(recordTally({ frames: 40, events }), 2);
  network.run(500);
  const ben = network.join('Ben');
  network.until('Ben plays', () => ben.plays);
  network.playOn([ann, ben]);
  assert.equal([ann.match.status().seats, ben.match.status().seats], [[2], [3]]);
});

test.run();
