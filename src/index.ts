// What the package exports: enough to put another game on the engine. All of it is kept for good.

export type {
  BotLevel,
  BotTurn,
  Cue,
  CueSink,
  Game,
  Outcome,
  Settings,
  SettingSpec,
  SettingValue,
  State,
} from './lockstep/game.ts';
export { fixed } from './sim/toolkit/fixed.ts';
export { noise, randomBelow, seedRandom, shuffle } from './sim/toolkit/random.ts';
export { readSettings, type SettingsOf } from './sim/toolkit/settings.ts';

export type { MatchView } from './lockstep/match/types.ts';
export type { HostOptions, Platform, SessionOptions } from './lockstep/session/options.ts';
export type { Intent, Session, SessionEvent, SessionView } from './lockstep/session/session-types.ts';
export { hostSession, joinSession, makeSecret } from './lockstep/session/session.ts';

export { checkReplay, type CheckOptions, type CheckResult } from './lockstep/replay/check.ts';
export { makeReplay, parseReplay, ReplayError } from './lockstep/replay/file.ts';
// An alias, as the bundled types would otherwise promise a class that is not exported.
export type Replay = import('./lockstep/replay/replay.ts').Replay;
export { makeDesyncReport } from './lockstep/replay/report.ts';

export {
  simulateNetwork,
  type NetworkSimulationOptions,
  type NetworkSimulationResult,
} from './lockstep/netsim/simulate.ts';
