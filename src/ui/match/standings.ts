import { html, type TemplateResult } from 'lit';
import type { Simulation } from '../../lockstep/simulation.ts';
import { markIcon } from '../board/icon.ts';
import { rendererOf } from '../catalog.ts';
import { keySetLabel } from '../input/key-sets.ts';
import { ranking } from './ranking.ts';

export function standings(simulation: Simulation, ownSeats: readonly number[]): TemplateResult {
  const { game, state, settings, seats } = simulation;
  const renderer = rendererOf(game.id);
  const contender = renderer.contender?.(simulation);
  const entrants = seats.map((holder, seat) => ({ ...renderer.standing(simulation, seat), ...holder }));
  if (contender) entrants.push({ ...contender, owner: '' });
  const scores = [...game.scores(state, settings), ...(contender ? [contender.score] : [])];
  const rows = ranking(scores).map(({ seat, place }) => ({
    ...entrants[seat],
    place,
    isOwn: ownSeats.includes(seat),
  }));
  // Where there is room for only two rows: the first own seat, and whoever else does best.
  const own = rows.find(({ isOwn }) => isOwn);
  const headline = [own, ...rows.filter((row) => row !== own)].filter(Boolean).slice(0, 2);
  return html`<table>
    <tr class="caption">
      <th scope="col">Standings</th>
      ${rows[0]?.figures.map(({ label }) => html`<th scope="col">${label}</th>`)}
    </tr>
    ${rows.map(
      ({ place, mark, name, bot, owner, out, figures, isOwn }, index) =>
        html`<tr
          class="${isOwn ? 'own' : ''} ${out ? 'muted' : ''} ${headline.includes(rows[index]) ? 'headline' : ''}"
        >
          <th scope="row">
            <div>
              <small>${place}</small>${markIcon(mark)}<bdi class="clip">${name}</bdi>
              <small>${isOwn ? 'you' : bot && owner ? 'away' : ''}</small>
            </div>
          </th>
          ${figures.map(({ value, pending }) => html`<td class=${pending ? 'pending' : ''}>${value}</td>`)}
        </tr>`,
    )}
  </table>`;
}

/** What each player at this device eats and must avoid; for a spectator, the general rule. */
export function legends(simulation: Simulation, ownSeats: readonly number[]): TemplateResult[] {
  const seats = ownSeats.length > 0 ? ownSeats.filter((seat) => seat < simulation.seats.length) : [undefined];
  return seats.map((seat, player) => {
    const entries = rendererOf(simulation.game.id).legend(simulation, seat);
    const whose =
      ownSeats.length > 1
        ? html`<p class="clip">
            <bdi>${simulation.seats[seat!].name}</bdi> <small>${keySetLabel(player)}</small>
          </p>`
        : '';
    return html`<div>
      ${whose}
      <ul>
        ${entries.map(({ label, mark }) => html`<li><span>${label}</span>${markIcon(mark)}</li>`)}
      </ul>
    </div>`;
  });
}
