// Compiled, never run. It also compiles with `lockstep-arcade` standing for index.d.ts.
import * as arcade from 'lockstep-arcade';
import type * as released from './index.d.ts';

const specs = {
  seats: { kind: 'integer', label: 'Seats', default: 2, min: 1, max: 4 },
  pace: { kind: 'choice', label: 'Pace', default: 'slow', choices: ['slow', 'fast'] },
  wraps: { kind: 'flag', label: 'Wraps', default: true, advanced: true },
} as const satisfies Record<string, arcade.SettingSpec>;

type Race = { random: Int32Array; places: Int32Array; lead: number };

const race: arcade.Game<Race, arcade.SettingsOf<typeof specs>> = {
  id: 'race',
  rules: 1,
  botVersion: 1,
  joinsLate: false,
  settingSpecs: specs,
  checkSettings: (given) => arcade.readSettings(specs, given),
  seatLimit: () => 4,
  start: ({ seats }, seed) => ({ random: arcade.seedRandom(seed), places: new Int32Array(seats), lead: 0 }),
  step(state, inputs, { pace }, cue) {
    state.places[0] += inputs[0] * (pace === 'fast' ? 2 : 1) + arcade.randomBelow(state.random, 2);
    cue({ kind: 'step', seat: 0, cell: 1, value: 2 });
  },
  scores: ({ places }) => [...places],
  outcome: ({ lead }) => (lead > 9 ? { winners: [0] } : undefined),
  bot: (state, settings, { seed, frame, seat, level }) =>
    level === 'easy' ? 0 : arcade.noise(seed, frame, seat) & 1,
};

export function scoresAtStart<S extends arcade.State, T extends arcade.Settings>(
  game: arcade.Game<S, T>,
): number[] {
  const settings: T = game.checkSettings({});
  const state: S = game.start(settings, 1);
  return game.scores(state, settings);
}

export function play(
  options: Omit<arcade.SessionOptions, 'games'>,
  save: (text: string) => void,
): arcade.Session {
  const session = arcade.hostSession({ ...options, games: [race], game: race.id });
  session.subscribe((event) => {
    if (event.kind === 'desync') save(arcade.makeDesyncReport(session.match!.recording, event.desync));
    if (event.kind === 'view' && event.view.phase === 'over')
      save(arcade.makeReplay(session.match!.recording));
  });
  return session;
}

export const titles: Record<arcade.SessionView['phase'], string> = {
  connecting: 'Wait',
  lobby: 'Lobby',
  playing: 'Play',
  over: 'Result',
  closed: 'Goodbye',
};

export function verdict(text: string): string {
  const result: arcade.CheckResult = arcade.checkReplay(arcade.parseReplay(text, [race]), { syncTest: true });
  return result.ok ? result.hash : result.fault.message;
}

/** Whatever a program could hand in then, it can hand in today. */
export const given = (
  ...values: [
    released.Game,
    released.Platform,
    released.HostOptions,
    released.SessionOptions,
    released.Intent,
    released.CheckOptions,
    released.NetworkSimulationOptions,
  ]
): [
  arcade.Game,
  arcade.Platform,
  arcade.HostOptions,
  arcade.SessionOptions,
  arcade.Intent,
  arcade.CheckOptions,
  arcade.NetworkSimulationOptions,
] => values;
