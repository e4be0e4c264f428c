import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkReplay, makeReplay, parseReplay } from '../../../src/index.ts';
import { TestWorld } from '../../support/network.ts';
import { tally } from '../../support/tally-game.ts';

/** Builds with one rules number, which part on frame 47. */
const build = (bonus) => ({
  ...tally,
  start: (...given) => ({ ...tally.start(...given), steps: 0, bonus: 0 }),
  step(state, ...rest) {
    tally.step(state, ...rest);
    if (++state.steps === 47) state.bonus = bonus;
  },
});
const [sound, stale] = [build(0), build(1)];

for (const builds of [
  [sound, stale],
  [stale, sound, sound],
]) {
  test(`of ${builds.length} players the one with a stale build is told, and keeps a replay that shows it`, () => {
    const world = new TestWorld({ games: [builds[0]] });
    const peers = [
      world.open('Host'),
      ...builds.slice(1).map((game, i) => world.join(`Guest ${i}`, { games: [game] })),
    ];
    world.agree(peers);
    peers[0].send({ kind: 'start' });
    const odd = peers[builds.indexOf(stale)];
    const others = peers.filter((peer) => peer !== odd);
    world.until('it is told', () => odd.view.problem);
    for (let second = 0; second < 10; second++) {
      world.playOn(others);
      assert.match(odd.view.problem, 'other results');
      const text = makeReplay(odd.match.failedRecording);
      assert.equal(
        [stale, sound].map((game) => checkReplay(parseReplay(text, [game])).ok),
        [true, false],
      );
    }
    for (const { view, match } of others)
      assert.equal([view.problem, match.failedRecording], [undefined, undefined]);
  });
}

test.run();
