import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { makeReplay, parseReplay, playReplay } from '../../../src/index.ts';
import { recordTally, tally } from '../../support/tally-game.ts';

const recording = recordTally({});
const text = makeReplay(recording);

test('a player seeks either way and past either end, with nothing to load first', () => {
  const player = playReplay(parseReplay(text, [tally]));
  const { length } = recording.log;
  for (const [asked, frame] of [
    [100, 100],
    [31, 31],
    [120.6, 121],
    [-5, 0],
    [NaN, 0],
    [Infinity, length],
  ]) {
    player.seek(asked);
    assert.equal([player.simulation.frame, player.simulation.hash], [frame, recording.hashAt(frame)]);
  }
  assert.equal([player.step(), player.fault], [false, undefined]);
});

test('it steps to the end of a replay whose hashes fail, and says where they did', () => {
  const document = JSON.parse(text);
  document.hashes[2] = '00000000';
  const player = playReplay(parseReplay(JSON.stringify(document), [tally]));
  while (player.step()) assert.is(player.fault?.firstBadFrame, player.simulation.frame < 60 ? undefined : 60);
  assert.equal(player.simulation, recording.simulation);
});

test.run();
