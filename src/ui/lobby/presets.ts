// Presets, sizes and speeds are names for some of a game's settings. The room holds only the settings.
import { findGame } from '../../lockstep/catalog.ts';
import type { Game, SettingValue } from '../../lockstep/game.ts';
import type { NamedSettings, Preset, Presets } from '../../sim/presets.ts';

type Values = Readonly<Record<string, SettingValue>>;

/** All of a game's settings but `seats`. */
export function defaultsOf(game: Game): Values {
  const specs = Object.entries(game.settingSpecs).filter(([name]) => name !== 'seats');
  return Object.fromEntries(specs.map(([name, spec]) => [name, spec.default]));
}

export function findNamed<T extends NamedSettings>(list: readonly T[], settings: Values): T | undefined {
  return list.find((named) =>
    Object.entries(named.settings).every(([name, value]) => settings[name] === value),
  );
}

/** The game that `preset` plays, and its settings at the size and speed of `current`. */
export function applyPreset(
  games: readonly Game[],
  id: string,
  { sizes, speeds }: Presets,
  preset: Preset,
  current: Values,
): { game: Game; settings: Values } {
  const game = findGame(games, id, preset.rules)!;
  const kept = [...sizes, ...speeds].flatMap(({ settings }) => Object.keys(settings));
  const sizeAndSpeed = Object.fromEntries(kept.map((name) => [name, current[name]]));
  return { game, settings: { ...defaultsOf(game), ...preset.settings, ...sizeAndSpeed } };
}

export function findPreset(
  games: readonly Game[],
  game: Game,
  presets: Presets,
  settings: Values,
): Preset | undefined {
  return presets.presets.find((preset) => {
    const applied = applyPreset(games, game.id, presets, preset, settings);
    return applied.game === game && findNamed([{ name: '', settings: applied.settings }], settings);
  });
}
