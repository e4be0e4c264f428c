import * as v from 'valibot';
import { findGame } from '../../lockstep/catalog.ts';
import type { Game } from '../../lockstep/game.ts';
import type { SessionOptions } from '../../lockstep/session/options.ts';
import type { Session, SessionEvent, SessionView } from '../../lockstep/session/session-types.ts';
import { hostSession, joinSession, makeSecret } from '../../lockstep/session/session.ts';
import { games } from '../catalog.ts';
import { SeatInputs } from '../input/seat-inputs.ts';
import { Steering } from '../input/steering.ts';
import { notify } from '../notices.ts';
import { playerName, rememberedSettings, rememberSettings } from '../preferences.ts';
import { playSound } from '../sound/sound.ts';
import { stored } from '../storage.ts';
import { roomNews } from './news.ts';
import { server } from './platform.ts';

const savedSecret = stored('secret', 1, v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)), 'sessionStorage');
const secret = savedSecret.read() ?? makeSecret();
savedSecret.write(secret);

/** The room that this tab last had to itself. A reload ends such a room, so it is opened anew. */
const ownRoom = stored(
  'room',
  1,
  v.nullable(v.object({ code: v.string(), game: v.string() })),
  'sessionStorage',
);

/** One stay in one room: its session, the controls that feed it, and what it leaves in storage. */
export class Visit {
  readonly session: Session;
  readonly steering = new Steering(() => {
    const status = this.session.match?.status();
    return { seatCount: status?.seats.length ?? 0, countingDown: (status?.countdownMs ?? 0) > 0 };
  });
  readonly inputs = new SeatInputs(this.steering);
  private view: SessionView;

  static host(game: Game, code?: string): Visit {
    const settings = rememberedSettings(game);
    return new Visit((options) => hostSession({ ...options, game: game.id, settings, code }));
  }

  static join(code: string): Visit {
    return new Visit((options) => joinSession(code, options));
  }

  private constructor(open: (options: SessionOptions) => Session) {
    const readInput = (seat: number): number => this.inputs.read(seat);
    this.session = open({ ...server, games, name: playerName.value, secret, readInput });
    this.session.setHidden(document.hidden);
    this.session.subscribe((event) => this.onEvent(event));
    this.view = this.session.view;
    this.remember(this.view);
  }

  /** The same room again, if joining failed only because it ended with this tab's last page. */
  reopened(): Visit | undefined {
    const { code, failure } = this.session.view;
    const kept = ownRoom.read();
    const isGone = failure === 'unknown-room' || failure === 'no-answer' || failure === 'unreachable';
    const game = isGone && kept?.code === code && findGame(games, kept.game);
    return game ? Visit.host(game, code) : undefined;
  }

  private onEvent(event: SessionEvent): void {
    if (event.kind === 'refused') notify(event.reason);
    if (event.kind !== 'view' || event.view.phase === 'closed') return;
    const [before, after] = [this.view, event.view];
    this.view = after;

    for (const { text, sound } of before.room && after.room ? roomNews(before.room, after.room) : []) {
      if (text) notify(text);
      playSound(sound);
    }
    const summary = ({ room }: SessionView): string =>
      JSON.stringify([room?.game.id, room?.settings, room?.members.length, room?.leader]);
    if (summary(before) !== summary(after)) this.remember(after);
  }

  private remember({ room, self, code, phase }: SessionView): void {
    if (!room) return;
    ownRoom.write(room.members.length === 1 ? { code, game: room.game.id } : null);
    // Outside the lobby they are a replay's settings, which nobody here chose.
    if (room.leader === self && phase === 'lobby') rememberSettings(room.game, room.settings);
  }
}
