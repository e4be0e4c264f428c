// netplayjs over the reliable channel that it expects, with its own message and encoding around one integer.
import msgpack from 'msgpack-lite';
import { require as requireTypeScript } from 'tsx/cjs/api';
import { FRAME_MS } from '../../src/lockstep/limits.ts';
import { runOnRig, type Host } from './rig.ts';
import type { Library } from './scenario.ts';

// The package's bundle needs a browser; its source does not.
const load = (path: string) => requireTypeScript(path, import.meta.url);
const { LockstepNetcode } = load('netplayjs/src/netcode/lockstep.ts');
const { RollbackNetcode } = load('netplayjs/src/netcode/rollback.ts');

/** What its `RollbackWrapper` passes. */
const MAX_PREDICTED_FRAMES = 10;

type Message = { frame: number; input: number };

const playersOf = ({ ids, self }: Host<Message>) =>
  ids.map((id) => ({ isLocalPlayer: () => id === self, isRemotePlayer: () => id !== self }));

function broadcast(host: Host<Message>, frame: number): void {
  const message = { type: 'input', frame, input: host.sample(frame) };
  const { length } = msgpack.encode(message);
  for (const to of host.ids) if (to !== host.self) host.send(to, 'reliable', length, message);
}

export const runLockstep: Library = (scenario) =>
  runOnRig<Message>(scenario, (host) => {
    const players = playersOf(host);
    let frame = 0;
    const state = { tick: () => host.runFrame(frame++) };
    const netcode = new LockstepNetcode(
      true,
      state,
      players,
      FRAME_MS,
      0,
      () => 0,
      (sent: number) => broadcast(host, sent),
    );
    let hasStarted = false;
    return {
      // What its start() does, on virtual time.
      tick: () =>
        hasStarted ? netcode.tryAdvanceState() : ((hasStarted = true), netcode.processLocalInput()),
      receive: (from, message) => netcode.onRemoteInput(message.frame, players[from], message.input),
    };
  });

export const runRollback: Library = (scenario) =>
  runOnRig<Message>(scenario, (host) => {
    const players = playersOf(host);
    const guess = { isGuess: true, predictNext: () => guess };
    const real = { isGuess: false, predictNext: () => guess };
    let frame = 0;
    const state = {
      tick: (inputs: Map<unknown, typeof real>) =>
        host.runFrame(
          ++frame,
          [...inputs.values()].some(({ isGuess }) => isGuess),
        ),
      serialize: () => frame,
      deserialize: (saved: number) => (frame = saved),
    };
    const first = new Map(players.map((player) => [player, real]));
    const send = (sent: number) => broadcast(host, sent);
    // Each is a host, as only a host trims its history without being sent whole states.
    const netcode = new RollbackNetcode(
      true,
      state,
      players,
      first,
      MAX_PREDICTED_FRAMES,
      0,
      FRAME_MS,
      () => real,
      send,
      () => {},
    );
    return {
      tick() {
        for (let ticks = netcode.largestFutureSize() > 0 ? 2 : 1; ticks > 0; ticks--) netcode.tick();
      },
      receive: (from, message) => netcode.onRemoteInput(message.frame, players[from], real),
    };
  });
