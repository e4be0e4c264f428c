// Other matches for a module to have played, as one in a browser tab has after a rematch.
import type { Game, Settings, SettingSpec, SettingValue } from '../../lockstep/game.ts';
import { FRAMES_PER_SECOND } from '../../lockstep/limits.ts';
import { recordBots } from '../../lockstep/replay/record.ts';
import type { Replay } from '../../lockstep/replay/replay.ts';

const LONG_FRAMES = 60 * FRAMES_PER_SECOND;
const SHORT_FRAMES = FRAMES_PER_SECOND;

function otherValues(spec: SettingSpec, value: SettingValue): SettingValue[] {
  if (spec.kind === 'flag') return [!value];
  if (spec.kind === 'choice') return spec.choices.filter((choice) => choice !== value);
  return [1, -1, 2, -2]
    .map((step) => Number(value) + step)
    .filter((near) => near >= spec.min && near <= spec.max);
}

function accepts(game: Game, settings: Settings): boolean {
  try {
    return settings.seats <= game.seatLimit(game.checkSettings(settings));
  } catch {
    return false;
  }
}

/** `settings` with another value for each of `names`, as far as the game allows. */
function vary(game: Game, settings: Settings, names: string[]): Settings {
  for (const name of names) {
    const options = otherValues(game.settingSpecs[name], settings[name]).map((value) => ({
      ...settings,
      [name]: value,
    }));
    settings = options.find((option) => accepts(game, option)) ?? settings;
  }
  return game.checkSettings(settings);
}

/**
 * A cache goes wrong when its key leaves out something that its value depends on, and the first match with
 * that key fills it. So the matches go from sharing no setting with the replay to sharing all but the seed.
 */
export function warmUp({ game, setup: { settings, seed }, frames }: Replay): void {
  const names = Object.keys(game.settingSpecs);
  const allButOne = names.map((kept) => names.filter((name) => name !== kept));
  const variations = [names, ...allButOne, ...names.map((name) => [name]), []];
  variations.forEach((changed, i) => {
    const isLong = i === 0 || i === variations.length - 1;
    try {
      recordBots(game, {
        settings: vary(game, settings, changed),
        seed: seed ^ (i + 1),
        level: 'easy',
        frames: Math.min(frames, isLong ? LONG_FRAMES : SHORT_FRAMES),
      });
    } catch {
      // A fault in another match is not this replay's, and the module has been warmed up to there.
    }
  });
}
