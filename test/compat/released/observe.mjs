// node observe.mjs SERVER: sends every intent, reads every public field, and prints what it saw as JSON.
import { clearInterval, setInterval } from 'node:timers';
import wrtc from '@roamhq/wrtc';
import * as arcade from 'lockstep-arcade';
import { WebSocket } from 'ws';
import { coinDash } from './coin-dash.mjs';

const platform = {
  WebSocket,
  wrtc,
  now: () => process.uptime() * 1000,
  startTicker(tick) {
    const timer = setInterval(tick, 4);
    return () => clearInterval(timer);
  },
};
let running = false;
const games = [coinDash];
const options = (name, input) => ({
  games,
  name,
  secret: arcade.makeSecret(),
  serverUrl: process.argv[2],
  platform,
  countdownMs: 100,
  readInput: () => (running ? input : 0),
});

function until(session, holds) {
  return new Promise((resolve, reject) => {
    const look = () => {
      if (holds(session.view)) resolve();
      else if (session.view.problem) reject(new Error(`${session.view.problem} Awaited: ${holds}`));
    };
    session.subscribe(look);
    look();
  });
}

async function failureOf(session) {
  await until(session, ({ phase }) => phase === 'closed');
  return [session.view.failure, typeof session.view.problem];
}

const seen = { phases: [], kinds: new Set() };
const host = arcade.hostSession({ ...options('Host', 1), game: 'coin-dash', code: '7KQ2M9XD' });
seen.opening = [host.view.phase, host.view.code];
await until(host, ({ signaling }) => signaling === 'online');
const guest = arcade.joinSession('7kq2-m9xd', options('Guest', 2));
const note = ({ phase }) => seen.phases.at(-1) !== phase && seen.phases.push(phase);
note(guest.view);
guest.subscribe((event) => {
  const field = { view: 'view', refused: 'reason', frame: 'hash' }[event.kind];
  if (field) seen.kinds.add(`${event.kind}: ${typeof event[field]}`);
  if (event.kind === 'view') note(event.view);
});
await until(guest, ({ phase }) => phase === 'lobby');

guest.send({ kind: 'lock', locked: true });
guest.send({ kind: 'rename', name: 'Renamed' });
guest.send({ kind: 'ready', ready: true });
guest.send({ kind: 'chat', text: 'Hello' });
host.send({ kind: 'choose-game', game: 'coin-dash', settings: { goal: 9 } });
host.send({ kind: 'change-settings', settings: { goal: 3 } });
host.send({ kind: 'add-seat', bot: 'hard' });
host.send({ kind: 'add-seat', bot: 'hard' });
await until(host, ({ room }) => room.seats.length === 4);
const [, , third, fourth] = host.view.room.seats;
host.send({ kind: 'change-seat', id: third.id, bot: 'easy' });
host.send({ kind: 'remove-seat', id: fourth.id });
await until(
  guest,
  ({ room }) => room.chat.length === 1 && room.seats.length === 3 && room.seats[2].bot === 'easy',
);
const { room, self } = guest.view;
const me = room.members.find(({ address }) => address === self);
seen.room = {
  game: room.game === coinDash,
  goal: room.settings.goal,
  leader: room.leader === host.view.self,
  me: [me.name, me.ready],
  seat: [room.seats[1].member === self, room.seats[1].wins],
  seatLimit: room.seatLimit,
  locked: room.locked,
  chat: [room.chat[0].name, room.chat[0].text],
};

host.send({ kind: 'start' });
await until(guest, () => guest.match?.recording.log.length > 0);
const { match } = guest;
const status = match.status();
const typesOf = (object, keys) =>
  keys
    .split(' ')
    .map((key) => typeof object[key])
    .join(' ');
seen.match = {
  founders: match.plan.founders.map(({ address, seats }) => [address === self, seats]),
  seats: match.plan.setup.seats.length,
  status: [
    status.role,
    status.seats,
    status.leader === host.view.self,
    status.desyncs,
    Array.isArray(status.waitingFor),
  ],
  numbers: typesOf(status, 'progress countdownMs delayMs stalls'),
  peer: typesOf(status.peers[0], 'address seats lossPercent forwarded'),
  drawing: [Array.isArray(match.pendingInputs()), typeof match.frameFraction()],
};
host.send({ kind: 'pause', paused: true });
await until(guest, () => guest.match?.recording.simulation.paused);
running = true;
host.send({ kind: 'pause', paused: false });
await until(guest, ({ phase }) => phase === 'over');
await until(host, ({ phase }) => phase === 'over');
const { recording, ended } = guest.match;
const replay = arcade.parseReplay(arcade.makeReplay(recording), games);
const hash = recording.hashAt(recording.log.length);
const side = { peer: self, hash, state: null };
const report = JSON.parse(arcade.makeDesyncReport(recording, { frame: 1, sides: [side, side] }));
seen.end = [
  ended,
  arcade.checkReplay(replay).ok,
  hash === host.match.recording.simulation.hash,
  report.format,
  report.kind,
];

host.send({ kind: 'back-to-lobby' });
host.send({ kind: 'lock', locked: true });
await until(guest, ({ phase, room }) => phase === 'lobby' && room.locked);
seen.failures = [
  await failureOf(arcade.joinSession('no code', options('Lost', 0))),
  await failureOf(arcade.joinSession('7KQ2M9XD', { ...options('Late', 0), watch: true })),
];
host.send({ kind: 'remove-member', address: self });
seen.failures.push(await failureOf(guest));
host.setHidden(true);
host.close();
seen.closed = [host.view.phase, host.view.failure ?? null];
process.stdout.write(JSON.stringify({ ...seen, kinds: [...seen.kinds].sort() }), () => process.exit());
