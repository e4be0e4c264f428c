import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { findGame } from '../../lockstep/catalog.ts';
import { games } from '../../sim/games.ts';
import { lookOf } from '../board/looks.ts';
import { emit } from '../events.ts';
import { fileDrop, filePicker } from '../file-picker.ts';
import { sharedStyles } from '../styles.ts';
import { formatDuration } from './duration.ts';
import { areMatchesAtRisk, recentMatches, type KeptMatch } from './keep.ts';

/** Few enough that the list does not take over the home page. */
const FIRST_SHOWN = 4;

/** The matches that this browser has kept, and the way to open a replay file. */
@customElement('arcade-recent')
export class ArcadeRecent extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: block;
      }
      h2 {
        font-size: 18px;
      }
      li.row {
        flex-wrap: nowrap;
        padding: 8px 0;
        border-top: 1px solid var(--line);
      }
    `,
  ];

  @state() private kept: KeptMatch[] | undefined;
  @state() private showsAll = false;

  constructor() {
    super();
    this.addController(fileDrop(this.open));
  }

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

  override render(): TemplateResult {
    const { kept: matches = [], showsAll } = this;
    const toggle = html`<button class="quiet" @click=${() => (this.showsAll = !showsAll)}>
      ${showsAll ? 'Show fewer' : `Show all ${matches.length}`}
    </button>`;
    return html`<div class="stack">
      <header class="row">
        <h2 class="grow">Recent matches</h2>
        ${filePicker('Open a replay', '.json,.replay', this.open)}
      </header>
      ${
        matches.length === 0
          ? html`<p class="muted">
              Your matches are kept here to watch again. You can also drop a replay file on this page.
            </p>`
          : html`<ul>
              ${matches.slice(0, showsAll ? undefined : FIRST_SHOWN).map((match) => this.renderMatch(match))}
            </ul>`
      }
      ${matches.length > FIRST_SHOWN ? toggle : nothing}
      <p class="problem" ?hidden=${matches.length === 0 || !areMatchesAtRisk()}>
        This browser's storage is full or turned off, so new matches last only until you close the page; watch
        one to save it to a file.
      </p>
    </div>`;
  }

  private renderMatch({ game, names, frames, ended, keptAtMs, replay }: KeptMatch): TemplateResult {
    const when = new Date(keptAtMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const id = `match-${keptAtMs}`;
    return html`<li class="row">
      <div class="grow" id=${id}>
        <p class="clip">
          <b>${lookOf(game).title}</b> · ${formatDuration(frames)}${ended ? '' : ' · unfinished'}
        </p>
        <p class="muted clip">${when} · <bdi>${names.join(', ')}</bdi></p>
      </div>
      <button aria-describedby=${id} @click=${() => emit(this, 'watch-replay', { text: replay })}>
        Watch
      </button>
    </li>`;
  }
}
