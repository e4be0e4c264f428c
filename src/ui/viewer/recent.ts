import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { findGame } from '../../lockstep/catalog.ts';
import { games, rendererOf } from '../catalog.ts';
import { emit } from '../events.ts';
import { filePicker } from '../file-picker.ts';
import { iconButton } from '../icons.ts';
import { sharedStyles } from '../styles.ts';
import { formatDuration } from './duration.ts';
import { areMatchesAtRisk, recentMatches, removeMatch, restoreMatch, type KeptMatch } from './keep.ts';

/** The matches that this browser has kept, and the way to open a replay file. */
@customElement('arcade-recent')
export class ArcadeRecent extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: block;
      }
      li.row {
        flex-wrap: nowrap;
        padding: 8px 0;
        border-top: 1px solid var(--line);
        overflow-wrap: anywhere;
      }
      .details {
        font-size: 13px;
      }
      [role='status']:not(:has(p)) {
        position: absolute;
      }
    `,
  ];

  @state() private kept: KeptMatch[] | undefined;
  @state() private removed: KeptMatch | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('focus', this.refresh);
    void this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('focus', this.refresh);
  }

  /** Also run when the window regains the focus, as another tab may have played since. */
  private readonly refresh = async (): Promise<void> => {
    this.kept = (await recentMatches()).filter((match) => findGame(games, match.game));
  };

  private readonly open = (file: File): void => emit(this, 'watch-replay', { file });

  private async discard(match: KeptMatch): Promise<void> {
    await removeMatch(match);
    await this.refresh();
    this.removed = match;
  }

  private async restore(): Promise<void> {
    const match = this.removed!;
    this.removed = undefined;
    await restoreMatch(match);
    await this.refresh();
  }

  override render(): TemplateResult {
    const { kept: matches = [] } = this;
    return html`<div class="stack">
      <header class="row">
        <h3 class="caption grow">Recent matches</h3>
        ${filePicker('Open a replay', '.json,.replay', this.open)}
      </header>
      <div role="status">
        ${this.removed && html`<p class="muted">The match is removed. <button @click=${this.restore}>Undo</button></p>`}
      </div>
      ${
        matches.length === 0
          ? html`<p class="muted">
              Your matches are kept here to watch again. You can also drop a replay file on this page.
            </p>`
          : html`<ul translate="no">
              ${matches.map((match) => this.renderMatch(match))}
            </ul>`
      }
      <p class="problem" ?hidden=${matches.length === 0 || !areMatchesAtRisk()}>
        This browser's storage is full or turned off, so new matches last only until you close the page; watch
        one to save it to a file.
      </p>
    </div>`;
  }

  private renderMatch(match: KeptMatch): TemplateResult {
    const { game, names, frames, ended, result, keptAtMs, replay } = match;
    const outcome = ended ? result : 'unfinished';
    const { title } = rendererOf(game);
    const when = new Date(keptAtMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const id = `match-${keptAtMs}`;
    return html`<li class="row">
      <div class="grow" id=${id}>
        <b>${title}</b>
        <p>${formatDuration(frames)}${outcome ? ` · ${outcome}` : ''}</p>
        <p class="muted details">${when} · <bdi>${names.join(', ')}</bdi></p>
      </div>
      <button aria-describedby=${id} @click=${() => emit(this, 'watch-replay', { text: replay })}>
        Watch
      </button>
      ${iconButton('close', `Remove the match of ${when}`, () => this.discard(match))}
    </li>`;
  }
}
