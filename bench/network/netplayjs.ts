import { createRequire } from 'node:module';
import msgpack from 'msgpack-lite';
import { FRAME_MS } from '../../src/lockstep/limits.ts';
import { Dice } from '../../src/lockstep/netsim/dice.ts';
import { Path } from '../../src/lockstep/netsim/path.ts';
import { Timeline } from '../../src/lockstep/netsim/timeline.ts';
import { WARM_UP_MS, type Cell, type Run, type Trace } from './cell.ts';

// The package's bundle needs a browser; its source does not.
const { LockstepNetcode } = createRequire(import.meta.url)('netplayjs/src/netcode/lockstep.ts');

/**
 * netplayjs on the same paths, over their reliable channel, with its own message and encoding around the
 * smallest input that it could have: one integer. Its pings are not counted.
 */
export function runNetplayjs({ peers, weather, seed, durationMs }: Cell): Run {
  const timeline = new Timeline();
  const dice = new Dice(seed);
  const ids = [...Array(peers).keys()];
  let bytes = 0;

  const nodes = ids.map((self) => {
    const trace: Trace = { sampledAtMs: [], confirmedAtMs: [] };
    const players = ids.map((id) => ({
      isLocalPlayer: () => id === self,
      isRemotePlayer: () => id !== self,
    }));
    const paths = ids.map(() => new Path(timeline, dice, weather));
    const state = { tick: () => trace.confirmedAtMs.push(timeline.nowMs) };
    // It polls twice a frame, so the input changes when it is sent.
    let input = 0;
    const broadcast = (frame: number, sent: number) => {
      trace.sampledAtMs.push(timeline.nowMs);
      if (dice.chance(0.25)) input = (input + 1) % 16;
      const size = msgpack.encode({ type: 'input', frame, input: sent }).length;
      for (const to of ids.filter((id) => id !== self)) {
        if (timeline.nowMs > WARM_UP_MS) bytes += size;
        paths[to].send('reliable', () =>
          nodes[to].netcode.onRemoteInput(frame, nodes[to].players[self], sent),
        );
      }
    };
    const netcode = new LockstepNetcode(self === 0, state, players, FRAME_MS, 0, () => input, broadcast);
    return { netcode, players, trace };
  });

  // What its start() does, on virtual time.
  for (const { netcode } of nodes) {
    const onTimer = () => {
      netcode.tryAdvanceState();
      timeline.after(FRAME_MS, onTimer);
    };
    timeline.after(dice.between(0, FRAME_MS), () => {
      netcode.processLocalInput();
      timeline.after(FRAME_MS, onTimer);
    });
  }
  timeline.run(durationMs);
  return { traces: nodes.map((node) => node.trace), bytes };
}
