// What each JavaScript engine runs, bundled. It can count on nothing but the language and `print`.
import { newestGames } from '../../src/lockstep/catalog.ts';
import { BOT_LEVELS } from '../../src/lockstep/frame.ts';
import { checkReplay } from '../../src/lockstep/replay/check.ts';
import { makeReplay, parseReplay } from '../../src/lockstep/replay/file.ts';
import { recordBots } from '../../src/lockstep/replay/record.ts';
import { games } from '../../src/sim/games.ts';

declare const FILES: Record<string, string>;
declare function print(line: string): void;

/** Long enough for a crowded board, a few rounds or a long snake. */
const FRESH_FRAMES = 6000;

const checked = {};
for (const [name, text] of Object.entries(FILES)) checked[name] = checkReplay(parseReplay(text, games));

const fresh = {};
for (const game of newestGames(games)) {
  for (const [i, level] of BOT_LEVELS.entries()) {
    for (const seats of new Set([game.checkSettings({}).seats, game.settingSpecs.seats.max])) {
      const match = {
        settings: game.checkSettings({ seats }),
        seed: 2 ** 31 * i + seats,
        level,
        frames: FRESH_FRAMES,
      };
      fresh[`${game.id}, ${seats} ${level}`] = makeReplay(recordBots(game, match));
    }
  }
}

print(JSON.stringify({ checked, fresh }));
