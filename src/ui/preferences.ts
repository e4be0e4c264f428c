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

/** By game id: the settings that this tab began from or last stored, to tell what it has changed since. */
const seenHere = new Map<string, Record<string, unknown>>();

/**
 * Keeps only what differs from the defaults, so that a later release's better defaults take effect. A setting
 * that this tab has not changed stays as it is stored, which may be as another tab chose it.
 */
export function rememberSettings(game: Game, settings: Record<string, SettingValue>): void {
  const kept = { ...gameSettings.value[game.id] };
  const seen = seenHere.get(game.id) ?? kept;
  for (const [name, value] of Object.entries(settings)) {
    const standard = game.settingSpecs[name].default;
    if (value === (seen[name] ?? standard)) continue;
    if (value === standard) delete kept[name];
    else kept[name] = value;
  }
  seenHere.set(game.id, settings);
  gameSettings.value = { ...gameSettings.value, [game.id]: kept };
}

export function rememberedSettings(game: Game): Record<string, unknown> {
  const settings = gameSettings.value[game.id] ?? {};
  seenHere.set(game.id, settings);
  return usableSettings(game, settings);
}

/** Nothing, if what was kept no longer suits the game. */
export function usableSettings(game: Game, settings: Record<string, unknown>): Record<string, unknown> {
  try {
    game.checkSettings({ ...settings, seats: undefined });
    return settings;
  } catch {
    return {};
  }
}
