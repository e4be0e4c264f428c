import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { eveningPlace, type PastWinner } from '../../lockstep/lobby/evening.ts';
import { RoomElement } from '../room-element.ts';
import { sharedStyles } from '../styles.ts';
import { count, listNames } from '../words.ts';

const tableStyles = css`
  table {
    width: 100%;
    border-spacing: 0;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 2px 6px;
    font-weight: 600;
    text-align: right;
    white-space: nowrap;
  }
  th:first-child {
    width: 100%;
    overflow-wrap: anywhere;
    text-align: left;
    white-space: normal;
  }
  th div {
    display: flex;
    align-items: baseline;
  }
  small {
    flex: none;
    margin-right: 10px;
    font-weight: 400;
  }
  .own {
    background: var(--raised);
  }
  .gained {
    color: var(--green);
  }
`;

/** The evening's table. On a result it also shows what the match earned. */
@customElement('arcade-points')
export class Points extends RoomElement {
  static override styles = [sharedStyles, tableStyles];

  override render(): TemplateResult {
    const { evening, seats, queue } = this.room;
    const own = [...seats, ...queue]
      .filter(({ member }) => member === this.view.self)
      .map(({ name }) => name);
    const isResult = this.view.phase === 'over';
    return html`<table aria-label="The evening's points">
      <tr class="caption">
        <th scope="col">After ${evening.matches} ${evening.matches === 1 ? 'match' : 'matches'}</th>
        <th scope="col">${isResult ? 'Earned' : 'Wins'}</th>
        <th scope="col">Points</th>
      </tr>
      ${evening.standings.map((standing) => {
        const { name, points, wins, gained } = standing;
        return html`<tr class=${own.includes(name) ? 'own' : ''}>
          <th scope="row">
            <div><small class="muted">${eveningPlace(evening, standing)}</small> <bdi>${name}</bdi></div>
          </th>
          ${isResult ? html`<td class="gained">${gained > 0 ? `+${gained}` : nothing}</td>` : html`<td>${wins}</td>`}
          <td>${points}</td>
        </tr>`;
      })}
    </table>`;
  }
}

function renderWinner({ names, points, endedAt }: PastWinner): TemplateResult {
  return html`<tr>
    <th scope="row"><bdi>${listNames(names)}</bdi></th>
    <td class="muted">${count(points, 'point')}</td>
    <td class="muted">${new Date(endedAt).toLocaleDateString(undefined, { dateStyle: 'medium' })}</td>
  </tr>`;
}

@customElement('arcade-past-winners')
export class PastWinners extends RoomElement {
  static override styles = [sharedStyles, tableStyles];

  override render(): TemplateResult {
    return html`<table aria-label="Past winners">
      ${this.room.pastWinners.map(renderWinner).reverse()}
    </table>`;
  }
}
