// node play.mjs SERVER: a host and a guest meet at the server, play over WebRTC, and each saves a replay.
import { writeFileSync } from 'node:fs';
import { clearInterval, setInterval } from 'node:timers';
import wrtc from '@roamhq/wrtc';
import { hostSession, joinSession, makeReplay, makeSecret } from 'lockstep-arcade';
import { WebSocket } from 'ws';
import { coinDash } from './coin-dash.mjs';

// In a browser, use its own WebSocket and leave out wrtc.
const platform = {
  WebSocket,
  wrtc,
  now: () => process.uptime() * 1000,
  startTicker(tick) {
    const timer = setInterval(tick, 4);
    return () => clearInterval(timer);
  },
};

/** A player who holds one key down. A real one would read the keyboard in `readInput`. */
function player(name, input) {
  const serverUrl = process.argv[2];
  return { games: [coinDash], name, secret: makeSecret(), serverUrl, platform, readInput: () => input };
}

function until(session, holds) {
  return new Promise((resolve, reject) => {
    const look = () => {
      if (holds(session.view)) resolve();
      else if (session.view.problem) reject(new Error(session.view.problem));
    };
    session.subscribe(look);
    look();
  });
}

const host = hostSession({ ...player('Host', 1), game: 'coin-dash', settings: { goal: 3 } });
await until(host, ({ signaling }) => signaling === 'online');
const guest = joinSession(host.view.code, player('Guest', 2));
await until(guest, ({ phase }) => phase === 'lobby');
host.send({ kind: 'start' });

for (const [name, session] of Object.entries({ host, guest })) {
  await until(session, ({ phase }) => phase === 'over');
  const { recording } = session.match;
  writeFileSync(`${name}.json`, makeReplay(recording));
  console.log(
    `The ${name} saw the score ${recording.simulation.state.coins.join(':')} and saved ${name}.json`,
  );
}
host.close();
guest.close();
// The native WebRTC module would keep Node running.
process.exit();
