import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ranking, resultText } from '../../../src/ui/match/ranking.ts';

test('equal scores share a place and keep their order', () => {
  const places = ranking([3, 9, 3, 1]).map(({ seat, place }) => `${place}: seat ${seat}`);
  assert.equal(places, ['1: seat 1', '2: seat 0', '2: seat 2', '4: seat 3']);
});

for (const [names, winners, text, scores] of [
  ['A B', [1], 'B wins'],
  ['A B C', [0, 1, 2], 'A, B and C share the win'],
  ['A B', [], 'The computer wins'],
  ['A', [], 'Game over'],
  ['A B', undefined, 'A wins', [2, 1]],
  ['A B', undefined, 'A draw', [1, 1]],
]) {
  test(`the result "${text}"`, () => {
    const seats = names.split(' ').map((name) => ({ name, owner: name }));
    assert.is(resultText({ seats, outcome: winners && { winners }, game: { scores: () => scores } }), text);
  });
}

test('when no seat wins, the contender that the standings list does', () => {
  assert.is(
    resultText({ seats: [{ name: 'A' }], outcome: { winners: [] } }, 'Wild snake'),
    'Wild snake wins',
  );
});

test.run();
