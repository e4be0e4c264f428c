import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { playBotMatch, startBotMatch } from '../../../bench/bot-matches.ts';
import { applyFrame, composeFrame, hasEnded } from '../../../src/lockstep/simulation.ts';
import { hashState } from '../../../src/lockstep/state.ts';
import { chromaChase } from '../../../src/sim/chroma-chase/index.ts';
import { DOWN, LEFT, press, RIGHT } from '../../../src/sim/toolkit/input.ts';
import { parsePosition } from '../../scenarios/chroma-chase.ts';

const LEVELS = ['easy', 'normal', 'hard'];
const settings = chromaChase.checkSettings({ beatFrames: 1 });

/** In how many of 100 seeds red goes that way. */
function redGoes(direction, level, maze, figures) {
  const state = parsePosition({ maze, figures });
  const inputs = Array.from({ length: 100 }, (_, seed) =>
    chromaChase.bot(state, settings, { seat: 0, level, seed, frame: 1 }),
  );
  return inputs.filter((input) => input === press(direction)).length;
}

const ring = (top: string, middle = '# ######### #') => [
  '#'.repeat(13),
  top,
  middle,
  `#${' '.repeat(11)}#`,
  '#'.repeat(13),
];

test('a bot leaves a dot to flee its hunter, and hard always does', () => {
  const flights = LEVELS.map((level) =>
    redGoes(LEFT, level, ring('#    .      #'), { red: '4,1', green: '6,1', blue: '11,3' }),
  );
  assert.ok(flights[0] > 60 && flights[1] > flights[0], `${flights}`);
  assert.is(flights[2], 100);
});

test('a bot leaves a dot to hunt its prey', () => {
  const hunts = (level, blue) =>
    redGoes(RIGHT, level, ring('#  .        #'), { red: '4,1', green: '9,3', blue });
  for (const level of LEVELS) assert.ok(hunts(level, '6,1') > hunts(level, '7,3') + 20, level);
});

test('a bot takes its own wall as a short cut and as a refuge', () => {
  const walled = (top) => ring(top, '# ####R#### #');
  const shortCut = walled('#           #').with(3, '#     .     #');
  assert.ok(redGoes(DOWN, 'hard', shortCut, { red: '6,1', green: '1,3', blue: '11,3' }) > 90);
  const cutOff = walled('#.     B    #');
  assert.is(redGoes(DOWN, 'hard', cutOff, { red: '6,1', green: '5,1', blue: '11,3' }), 100);
});

test('a bot leaves the state as it is, and never dies on a wall', () => {
  let deaths = 0;
  for (let seed = 0; seed < 12; seed++) {
    const simulation = startBotMatch(chromaChase, LEVELS, seed, { width: 15, height: 12, wallGapSeconds: 1 });
    while (!hasEnded(simulation)) {
      const before = hashState(simulation.state);
      const frame = composeFrame(simulation, []);
      assert.is(hashState(simulation.state), before);
      applyFrame(simulation, frame, ({ kind }) => (deaths += Number(kind === 'death')));
      assert.ok(simulation.state.fatalWalls.every((cell) => cell < 0));
    }
  }
  assert.ok(deaths > 10, `${deaths} deaths`);
});

test('bots finish a match that has no time limit', () => {
  for (const level of LEVELS) {
    for (const side of [9, 10, 20]) {
      const given = { width: side, height: side, roundSeconds: 0 };
      const { frame } = playBotMatch(chromaChase, [level, level, level], side, given);
      assert.ok(frame < 5 * 60 * 30, `${level} on ${side} took ${frame} frames`);
    }
  }
});

test('each level scores more than two of the level below', () => {
  for (const [weaker, stronger] of [LEVELS.slice(0, 2), LEVELS.slice(1)]) {
    let lead = 0;
    for (let seed = 0; seed < 8; seed++) {
      const [own, ...others] = playBotMatch(chromaChase, [stronger, weaker, weaker], seed).state.totals;
      lead += own - Math.max(...others);
    }
    assert.ok(lead > 0, `${stronger} leads by ${lead}`);
  }
});

test.run();
