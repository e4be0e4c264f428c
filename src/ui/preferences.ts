import * as v from 'valibot';
import { nameSchema } from '../lockstep/frame.ts';
import type { Game, SettingValue } from '../lockstep/game.ts';
import { stored, type Stored } from './storage.ts';

/** Holds its value for this visit even where the browser keeps nothing. */
export interface Preference<T> {
  value: T;
}

export function preference<T>(saved: Stored<T>, fallback: T): Preference<T> {
  let current: T | undefined;
  return {
    get value() {
      return (current ??= saved.read() ?? fallback);
    },
    set value(next) {
      saved.write((current = next));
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

/** Keeps only what differs from the defaults, so that a later release's better defaults take effect. */
export function rememberSettings(game: Game, settings: Record<string, SettingValue>): void {
  const changed = Object.entries(settings).filter(
    ([name, value]) => value !== game.settingSpecs[name].default,
  );
  gameSettings.value = { ...gameSettings.value, [game.id]: Object.fromEntries(changed) };
}

/** Nothing, if what was kept no longer suits the game. */
export function rememberedSettings(game: Game): Record<string, unknown> {
  const settings = gameSettings.value[game.id] ?? {};
  try {
    game.checkSettings({ ...settings, seats: undefined });
    return settings;
  } catch {
    return {};
  }
}
