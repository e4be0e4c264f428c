import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Membership } from '../../../src/lockstep/match/membership.ts';
import { Beacons } from '../../../src/lockstep/match/beacons.ts';
import { Feed } from '../../../src/lockstep/match/feed.ts';
import { Rerun } from '../../../src/lockstep/match/rerun.ts';
import { StreamBuffer, Streams } from '../../../src/lockstep/match/streams.ts';
import { EXPECTED, runSeed } from '../../netsim/seeds.ts';

const SEEDS = 200;

test(`${SEEDS} storms keep the invariants, settle, and between them run every fault and recovery`, () => {
  const seen = new Set();
  for (let seed = 0; seed < SEEDS; seed++) {
    const { failure, counts } = runSeed(seed);
    assert.is(failure, undefined, `${failure}\nnpm run netsim -- --seeds 1 --from ${seed}`);
    for (const name of Object.keys(counts)) seen.add(name);
  }
  assert.equal(
    [...EXPECTED.faults, ...EXPECTED.recoveries].filter((name) => !seen.has(name)),
    [],
  );
});

test('a seed repeats exactly', () => {
  assert.equal(runSeed(7), runSeed(7));
});

/** For each bug: the class, its method, and the faulty method made from the sound one. */
const PLANTED = {
  'advancing with an input missing': [Streams, 'holdAll', () => () => true],
  'ending a dropped stream at the lowest frame': [
    Membership,
    'decide',
    (decide) =>
      function (round) {
        const tails = [this.answer(0), ...round.answers.values()].flatMap((answer) => answer.tails);
        const shortest = ({ stream }) =>
          tails.filter((tail) => tail.stream === stream).sort((a, b) => a.lastFrame - b.lastFrame)[0];
        const decision = decide.call(this, round);
        return { ...decision, ended: decision.ended.map(shortest) };
      },
  ],
  'taking entries across a gap': [
    StreamBuffer,
    'extend',
    (extend) =>
      function (lastFrame, entries) {
        this.held = Math.max(this.held, lastFrame - 2);
        extend.call(this, lastFrame, entries.slice(-2));
      },
  ],
  'deciding before everyone has answered': [
    Membership,
    'pressOn',
    () =>
      function () {
        if (!this.round) return;
        const decision = this.decide(this.round);
        for (const partner of this.group.partners) this.sendDecision(partner, decision);
        this.apply(decision);
      },
  ],
  'never merging the parts of a split': [Beacons, 'mustYieldTo', () => () => false],
  'trusting the moves of bots in a corrupt state': [
    Rerun,
    'advance',
    () =>
      function (live) {
        const { fresh } = this;
        while (fresh.log.length < live.log.length && !fresh.simulation.outcome) {
          fresh.advance(live.log.frameAt(fresh.log.length + 1));
        }
        return true;
      },
  ],
  'never telling a joiner of its admission': [Feed, 'isAwaited', () => () => false],
};

for (const [bug, [{ prototype }, method, spoil]] of Object.entries(PLANTED)) {
  test(`the simulator catches ${bug}`, () => {
    const sound = prototype[method];
    assert.type(sound, 'function');
    prototype[method] = spoil(sound);
    try {
      let failure;
      for (let seed = 0; seed < SEEDS && !failure; seed++) failure = runSeed(seed).failure;
      // A stack trace would mean that the planted code is broken, not that an invariant caught it.
      assert.match(failure ?? '', /^at \d+ ms, [^\n]+$/);
    } finally {
      prototype[method] = sound;
    }
  });
}

test.run();
