import { test } from 'uvu';
import * as assert from 'uvu/assert';
import type { Simulation } from '../../../src/lockstep/simulation.ts';
import type { GridRenderer } from '../../../src/ui/board/game-renderer.ts';
import { Prediction } from '../../../src/ui/board/prediction.ts';

/** What seat 0 is shown. Each frame is the cells of two snakes; the first is confirmed and due. */
function shown(frames: number[][][], rival: { bot?: string } = {}, dueFrame = 0) {
  const renderer = {
    pieces: ({ frame }: { frame: number }) =>
      frames[frame].map((cells, id) => ({ id, seat: id, cells })).filter(({ cells }) => cells.length > 0),
  };
  const copies = frames.map(
    (_, frame) => ({ frame, state: { frame }, seats: [{}, rival] }) as unknown as Simulation,
  );
  return new Prediction(renderer as unknown as GridRenderer)
    .pieces(copies[0], copies.slice(dueFrame), [0])
    .map(({ cells, tentative }) => `${cells}${tentative ? '?' : ''}`);
}

// prettier-ignore
const BITE = [[[1], [12, 2, 3]], [[2, 1], [12]], [[3, 2], [13]]];

test('a bite on a person waits on its brink, with the victim whole', () => {
  assert.equal(shown(BITE), ['12,2,3', '2,1?']);
});

test('a bite is shown at once where the victim is the computer, whose moves are known', () => {
  assert.equal(shown(BITE, { bot: 'easy' }), ['13', '3,2']);
});

test('a bite that is due does not wait for a late frame to be confirmed', () => {
  assert.equal(shown(BITE, {}, 1), ['13', '3,2']);
});

test('a rival that dies only in a copy stays where it was last seen', () => {
  // prettier-ignore
  assert.equal(shown([[[1], [20]], [[2], [21]], [[3], []], [[4], [50]]]), ['21', '4']);
});

test.run();
