import type { Cue } from '../../lockstep/game.ts';
import { painterFor } from '../catalog.ts';
import type { SoundName } from '../sound/tones.ts';
import type { BoardPainter } from './board-painter.ts';
import type { Box } from './layout.ts';
import type { BoardSource } from './source.ts';

/** For what happens to other people. */
const DISTANT_VOLUME = 0.35;

/** Paints a source of any game on a canvas, and says which sounds go with each paint. */
export class Renderer {
  private current: { gameId: string; painter: BoardPainter } | undefined;
  private countedSeconds = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly play: (sound: SoundName, volume?: number) => void,
  ) {
    // When the browser's GPU process restarts, every picture that a painter has kept is blank.
    canvas.addEventListener('contextrestored', () => (this.current = undefined));
  }

  /** `still` honours a wish for reduced motion. */
  paint(source: BoardSource, box: Box, nowMs: number, still: boolean): void {
    const cues = source.takeCues();
    const gameId = source.simulation().game.id;
    if (this.current?.gameId !== gameId) this.current = { gameId, painter: painterFor(gameId, this.canvas) };
    const { sounds, countdownMs, jumped } = this.current.painter.paint({ source, cues, box, nowMs, still });

    for (const { cue, sound } of sounds) if (sound) this.playCue(cue, sound, source.ownSeats());
    const seconds = Math.ceil(countdownMs / 1000);
    if (seconds !== this.countedSeconds && (seconds > 0 || !jumped)) this.play(seconds > 0 ? 'count' : 'go');
    this.countedSeconds = seconds;
  }

  /** A cue with neither seat nor cell concerns everyone. Of other seats a player hears only the deaths. */
  private playCue({ seat, cell }: Cue, sound: SoundName, ownSeats: readonly number[]): void {
    if (ownSeats.includes(seat!) || (seat ?? cell) === undefined) this.play(sound);
    else if (seat !== undefined && (ownSeats.length === 0 || sound === 'death'))
      this.play(sound, DISTANT_VOLUME);
  }
}
