import * as v from 'valibot';
import { nameSchema } from '../lockstep/frame.ts';
import type { Game, SettingValue } from '../lockstep/game.ts';
import { stored, type Stored } from './storage.ts';

/** Read afresh each time, so that a change builds on other tabs' changes. Holds even where nothing is kept. */
export interface Preference<T> {
  value: T;
}

export function preference<T>(saved: Stored<T>, fallback: T): Preference<T> {
  let unkept: T | undefined;
  return {
    get value() {
      return unkept ?? saved.read() ?? fallback;
    },
    set value(next) {
      unkept = saved.write(next) ? undefined : next;
    },
  };
}

export const playerName = preference(stored('name', 1, nameSchema), '');
export const muted = preference(stored('muted', 1, v.boolean()), false);

/** By game id. */
const gameSettings = preference(
  stored('settings', 1, v.record(v.string(), v.record(v.string(), v.unknown()))),
  {},
);

type Values = Readonly<Record<string, SettingValue>>;

/**
 * Keeps only what differs from the defaults, so that a later release's better defaults take effect. A setting
 * that is as it was `before` stays as it is stored, which may be as another tab chose it.
 */
export function rememberSettings(game: Game, settings: Values, before: Values = {}): void {
  const kept = { ...gameSettings.value[game.id] };
  for (const [name, value] of Object.entries(settings)) {
    if (value === before[name]) continue;
    if (value === game.settingSpecs[name].default) delete kept[name];
    else kept[name] = value;
  }
  gameSettings.value = { ...gameSettings.value, [game.id]: kept };
}

export function rememberedSettings(game: Game): Record<string, unknown> {
  return usableSettings(game, gameSettings.value[game.id] ?? {});
}

/** Those that these rules have; none, if their values no longer suit the game. */
export function usableSettings(game: Game, kept: Record<string, unknown>): Record<string, unknown> {
  const settings = Object.fromEntries(Object.entries(kept).filter(([name]) => name in game.settingSpecs));
  try {
    game.checkSettings({ ...settings, seats: undefined });
    return settings;
  } catch {
    return {};
  }
}
