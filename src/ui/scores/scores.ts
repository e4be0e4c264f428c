import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { checkSettings } from '../../sim/classic-snake/settings.ts';
import { download } from '../download.ts';
import { emit } from '../events.ts';
import { filePicker } from '../file-picker.ts';
import { sharedStyles } from '../styles.ts';
import { makeScoreFile, readScoreFile, ScoreFileError } from './csv.ts';
import { boardKey, describeBoard, ranking, scoreKey, SHOWN_PLACES, type Board, type Score } from './score.ts';
import { allScores, areScoresAtRisk, mergeScores, replayOf } from './store.ts';

interface Row {
  place: number;
  score: Score;
  replay: string | undefined;
}

const AT_RISK =
  "This browser's storage is full or turned off, so new scores last only until you close the page; save them to a file.";

/** The ten best of one board, and the buttons that save and load the whole list. */
@customElement('arcade-scores')
export class ArcadeScores extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        display: block;
        text-align: start;
      }
      header {
        justify-content: space-between;
      }
      table {
        width: 100%;
        border-collapse: collapse;
        font-variant-numeric: tabular-nums;
        white-space: nowrap;
      }
      th,
      td {
        height: 32px;
        padding: 0 6px;
        text-align: end;
      }
      tbody tr {
        border-top: 1px solid var(--line);
      }
      .name {
        width: 100%;
        max-width: 0;
        text-align: start;
      }
      .points {
        font-weight: 700;
      }
      [aria-current='true'] {
        background: var(--raised);
        color: var(--green);
      }
      td button.quiet {
        min-height: 30px;
        padding: 0 4px;
        text-decoration: underline;
      }
      [role='status'] {
        overflow-wrap: anywhere;
      }
      [role='status']:not(:has(p)) {
        position: absolute;
      }
    `,
  ];

  /** The board to show first. */
  @property({ attribute: false }) board: Board | undefined;
  /** A score to point out, which is shown even below the tenth place. */
  @property({ attribute: false }) fresh: Score | undefined;

  @state() private scores: Score[] | undefined;
  @state() private rows: Row[] = [];
  @state() private news: { text: string; isProblem: boolean } | undefined;
  private chosen: Board | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('focus', this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('focus', this.refresh);
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!this.hasUpdated || changed.has('board') || changed.has('fresh')) void this.refresh();
  }

  /** Also run when the window regains the focus, as another tab may have added scores. */
  private readonly refresh = async (): Promise<void> => {
    const scores = await allScores();
    const freshKey = this.fresh && scoreKey(this.fresh);
    const rows = ranking(scores, this.shownBoard(scores))
      .map((score, index) => ({ place: index + 1, score }))
      .filter(({ place, score }) => place <= SHOWN_PLACES || scoreKey(score) === freshKey);
    this.rows = await Promise.all(rows.map(async (row) => ({ ...row, replay: await replayOf(row.score) })));
    this.scores = scores;
  };

  /** Unless told otherwise, the board that was played last. */
  private shownBoard(scores: Score[]): Board {
    const latest = (a: Score, b: Score): Score => (b.date > a.date ? b : a);
    return this.chosen ?? this.board ?? (scores.length > 0 ? scores.reduce(latest) : checkSettings({}));
  }

  private boards(scores: Score[]): Board[] {
    const boards = [...(this.board ? [this.board] : []), this.shownBoard(scores), ...scores];
    return [...new Map(boards.map((board) => [boardKey(board), board])).values()].sort(
      (a, b) => a.width - b.width || a.height - b.height || b.moveFrames - a.moveFrames,
    );
  }

  override render(): TemplateResult {
    const { scores = [], news } = this;
    return html`<div class="stack">
      <header class="row">
        <h3 class="caption">Ten best</h3>
        ${this.renderBoards(scores)}
      </header>
      ${this.scores ? this.renderTable() : nothing}
      <div role="status">
        ${news ? html`<p class=${news.isProblem ? 'problem' : 'muted'}>${news.text}</p>` : nothing}
        ${this.scores && areScoresAtRisk() ? html`<p class="problem">${AT_RISK}</p>` : nothing}
      </div>
      <div class="row">
        <button ?disabled=${scores.length === 0} @click=${this.save}>Save to a file</button>
        ${filePicker('Load from a file', '.csv,.tsv,.txt', (file) => this.load(file))}
      </div>
    </div>`;
  }

  private renderBoards(scores: Score[]): TemplateResult {
    const boards = this.boards(scores);
    const shown = this.shownBoard(scores);
    if (boards.length === 1) return html`<span class="muted">${describeBoard(shown)}</span>`;
    const choose = ({ target }: Event): void => {
      this.chosen = boards[(target as HTMLSelectElement).selectedIndex];
      void this.refresh();
    };
    const option = (board: Board): TemplateResult =>
      html`<option .selected=${boardKey(board) === boardKey(shown)}>${describeBoard(board)}</option>`;
    return html`<select aria-label="Board size and speed" @change=${choose}>
      ${boards.map(option)}
    </select>`;
  }

  private renderTable(): TemplateResult {
    if (this.rows.length === 0) return html`<p class="muted">No scores yet: play Classic Snake alone.</p>`;
    return html`<table aria-label="Ten best">
      <thead class="caption">
        <tr>
          <th><span class="unseen">Place</span></th>
          <th class="name">Name</th>
          <th>Score</th>
          <th>Date</th>
          <th><span class="unseen">Replay</span></th>
        </tr>
      </thead>
      <tbody>
        ${this.rows.map((row) => this.renderRow(row))}
      </tbody>
    </table>`;
  }

  private renderRow({ place, score, replay }: Row): TemplateResult {
    const { name, points, date } = score;
    const watch = (): void => emit(this, 'watch-replay', { text: replay });
    return html`<tr aria-current=${!!this.fresh && scoreKey(this.fresh) === scoreKey(score)}>
      <td class="muted">${place}</td>
      <td class="name clip" title=${name}><bdi>${name}</bdi></td>
      <td class="points">${points}</td>
      <td class="muted">${date && new Date(date).toLocaleDateString(undefined, { dateStyle: 'short' })}</td>
      <td>
        ${replay && html`<button class="quiet" aria-label="Watch place ${place}" @click=${watch}>Watch</button>`}
      </td>
    </tr>`;
  }

  private async save(): Promise<void> {
    const scores = await allScores();
    const inOrder = this.boards(scores).flatMap((board) => ranking(scores, board));
    download('classic-snake-scores.csv', makeScoreFile(inOrder), 'text/csv');
  }

  private async load(file: File): Promise<void> {
    try {
      const loaded = await readScoreFile(file);
      const added = await mergeScores(loaded);
      const text = `Loaded ${file.name}: ${added} new, ${loaded.length - added} already in the list.`;
      // Loading must be seen to work, also when all the scores are of other boards.
      if (this.rows.length === 0) this.chosen = loaded[0];
      await this.refresh();
      this.news = { text, isProblem: false };
    } catch (error) {
      const cause = error instanceof ScoreFileError ? error.message : 'It cannot be read; choose it again.';
      this.news = { text: `${file.name} was not loaded. ${cause}`, isProblem: true };
    }
  }
}
