import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Recording } from '../../lockstep/log.ts';
import { makeReplay, parseReplay } from '../../lockstep/replay/file.ts';
import { Playback } from '../../lockstep/replay/playback.ts';
import '../board/board.ts';
import { openShare } from '../share/open.ts';
import { sharedStyles } from '../styles.ts';
import { loadForAWhile } from '../viewer/loading.ts';
import { Clip } from './clip.ts';
import { Moments } from './moments.ts';

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Plays the best moment of a finished match over and over, and offers to share it. */
@customElement('arcade-best-moment')
export class BestMoment extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      .row {
        flex-wrap: nowrap;
        gap: 12px;
        text-align: start;
      }
      arcade-board {
        flex: none;
        width: 50%;
        aspect-ratio: 4 / 3;
      }
      .stack {
        gap: 6px;
        justify-items: start;
        overflow-wrap: anywhere;
      }
    `,
  ];

  @property({ attribute: false }) recording: Recording | undefined;
  /** Where other devices reach this page, if this one runs the server. */
  @property() lanOrigin: string | undefined;

  @state() private clip: Clip | undefined;
  private search: { playback: Playback; moments: Moments } | undefined;
  private startMs = 0;
  private request = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    this.request = requestAnimationFrame(this.tick);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    cancelAnimationFrame(this.request);
  }

  override willUpdate(changed: PropertyValues<this>): void {
    const { recording } = this;
    if (!changed.has('recording') || !recording) return;
    const moments = new Moments();
    const replay = parseReplay(makeReplay(recording), [recording.game]);
    this.search = { playback: new Playback(replay, moments.note), moments };
    this.clip = undefined;
  }

  private readonly tick = (nowMs: number): void => {
    this.request = requestAnimationFrame(this.tick);
    const { search, clip } = this;
    if (clip)
      return clip.show(
        reducedMotion.matches ? clip.durationMs / 2 : (nowMs - this.startMs) % clip.durationMs,
      );
    if (!search) return;
    const { playback, moments } = search;
    loadForAWhile(playback);
    if (!playback.loaded) return;
    const { frame, text } = moments.best ?? { frame: playback.length, text: 'The finish' };
    this.clip = new Clip(playback, frame, text);
    this.startMs = nowMs;
  };

  override render(): TemplateResult {
    const { clip, lanOrigin } = this;
    const share = (): unknown => openShare(this, { clip: clip!, linkFrame: clip!.firstFrame, lanOrigin });
    return html`<div class="row">
      <arcade-board silent aria-hidden="true" .source=${clip}></arcade-board>
      <div class="stack grow">
        <h3 class="caption">Best moment</h3>
        <p translate="no">${clip?.caption ?? '…'}</p>
        <button ?disabled=${!clip} @click=${share}>Share</button>
      </div>
    </div>`;
  }
}
