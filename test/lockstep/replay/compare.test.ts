import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkReplay } from '../../../src/lockstep/replay/check.ts';
import { compareSides } from '../../../src/lockstep/replay/compare-sides.ts';
import { compareReplays } from '../../../src/lockstep/replay/compare.ts';
import { makeReplay, parseReplay } from '../../../src/lockstep/replay/file.ts';
import { makeDesyncReport, parseDesyncReport } from '../../../src/lockstep/replay/report.ts';
import { toPlainState } from '../../../src/lockstep/state.ts';
import { computer, edited, recordTally, tally, tallyWith, withInput } from '../../support/tally-game.ts';

const games = [tally, { ...tally, id: 'other' }];
const clean = recordTally();
const faulty = tallyWith(77, (state) => (state.shown[4] = 9));

const open = (side) => parseReplay(typeof side === 'string' ? side : makeReplay(side), games);
const compare = (a, b) => compareReplays(open(a), open(b));
const outline = (partings) =>
  partings.map(({ what, frame, differences }) => `${what} ${frame} ${differences[0].field}`);

test('replays that differ only in who held a seat do not part', () => {
  assert.equal(compare(clean, edited(clean, { seats: [computer, computer] })), []);
});

test('a changed input is named, and so is its effect', () => {
  const input = clean.log.inputAt(44, 1);
  assert.equal(compare(clean, withInput(clean, 44, 1, input ^ 2)), [
    { what: 'inputs', frame: 44, differences: [{ field: 'inputs[1]', a: input, b: input ^ 2 }] },
    { what: 'state', frame: 44, differences: [{ field: 'shown[1]', a: input & 2, b: ~input & 2 }] },
  ]);
});

test('each way of parting is told apart', () => {
  const harmless = withInput(clean, 44, 1, clean.log.inputAt(44, 1) ^ 64);
  const cases = [
    [harmless, ['inputs 44 inputs[1]']],
    [withInput(harmless, 50, 0, clean.log.inputAt(50, 0) ^ 1), ['inputs 44 inputs[1]', 'state 50 total']],
    [recordTally({ seed: 8 }), ['setup 0 seed', 'state 0 random[0]']],
    [recordTally({ lengthFrames: 100 }), ['setup 0 settings.lengthFrames', 'length 101 frames']],
    [recordTally({ frames: 95 }), ['length 96 frames']],
    [edited(clean, { game: 'other' }), ['setup 0 game']],
    [
      edited(clean, { events: [{ frame: 9, event: { kind: 'pause' } }] }),
      ['inputs 9 paused', 'state 9 frame'],
    ],
  ];
  for (const [other, expected] of cases) assert.equal(outline(compare(clean, other)), expected);
});

test('equal logs with different hashes part in state, and the fresh run takes a side', () => {
  const [{ what, lastEqualFrame, frame, confirmed }] = compare(recordTally({ game: faulty }), clean);
  assert.equal([what, lastEqualFrame, frame, confirmed], ['hashes', 60, 90, 'b']);
});

test('recorded hashes are still compared where the fresh run has ended early', () => {
  const shortened = (recording) => edited(recording, { settings: { seats: 2, lengthFrames: 10 } });
  assert.equal(outline(compare(shortened(clean), shortened(recordTally({ game: faulty })))), [
    'hashes 90 hash',
  ]);
});

function side(game, peer, kept = true) {
  const { hash, state } = recordTally({ game, frames: 77 }).simulation;
  return { peer, hash, state: kept ? toPlainState(state) : null };
}

const reportOf = (...sides) => makeDesyncReport(clean, { frame: 77, sides });

test('a desync report keeps both sides and plays as a replay', () => {
  const sides = [side(tally, 'a.1'), side(faulty, 'b.1', false)];
  assert.equal(parseDesyncReport(reportOf(...sides), games).desync, { frame: 77, sides });
  assert.ok(checkReplay(parseReplay(reportOf(...sides), games)).ok);
});

test('the sides of a report are compared by field, also where a fresh run must stand in for one', () => {
  for (const kept of [true, false]) {
    const [parting] = compareSides(
      parseDesyncReport(reportOf(side(tally, 'a', kept), side(faulty, 'b')), games),
    );
    assert.equal([parting.what, parting.frame, parting.confirmed], ['state', 77, 'a']);
    assert.equal(parting.differences.slice(1), [{ field: 'shown[4]', a: 0, b: 9 }]);
  }
  const [parting] = compareSides(
    parseDesyncReport(reportOf(side(tally, 'a'), side(faulty, 'b', false)), games),
  );
  assert.equal(
    parting.differences.map(({ field }) => field),
    ['hash'],
  );
});

test('a side that played another input is found out from its hash alone', () => {
  const input = clean.log.inputAt(77, 1);
  const other = { peer: 'b', hash: withInput(clean, 77, 1, input ^ 2).hashAt(77), state: null };
  const [inputs, state] = compareSides(parseDesyncReport(reportOf(side(tally, 'a'), other), games));
  // The game ignores an input's higher bits, and the lowest input with that effect is named.
  assert.equal(inputs, {
    what: 'inputs',
    frame: 77,
    differences: [{ field: 'inputs[1]', a: input, b: (input ^ 2) & 3 }],
  });
  assert.equal(state.differences.slice(1), [{ field: 'shown[1]', a: input & 2, b: ~input & 2 }]);
});

test('a report whose replay stops short still compares the states that it kept', () => {
  const text = makeDesyncReport(recordTally({ frames: 50 }), {
    frame: 77,
    sides: [side(tally, 'a'), side(faulty, 'b')],
  });
  const [{ differences, confirmed }] = compareSides(parseDesyncReport(text, games));
  assert.equal([differences[1].field, confirmed], ['shown[4]', undefined]);
});

test('a report that is damaged, newer or no report is refused', () => {
  const report = JSON.parse(reportOf(side(tally, 'a'), side(faulty, 'b')));
  const [first] = report.sides;
  const cases = [
    [{ ...report, format: 2 }, /newer/],
    [{ ...report, sides: [first] }, /"sides.1" is missing/],
    [
      { ...report, sides: [first, { ...first, state: { total: 'x' } }] },
      /"sides.1.state.total" is not valid/,
    ],
    [report.replay, /not a desync report/],
  ];
  for (const [bad, message] of cases)
    assert.throws(() => parseDesyncReport(JSON.stringify(bad), games), message);
});

test.run();
