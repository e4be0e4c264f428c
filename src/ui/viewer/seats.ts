import { css, html, type TemplateResult } from 'lit';
import { hasEnded } from '../../lockstep/simulation.ts';
import { DIRECTION_NAMES, directionOf, DIRECTIONS, isPress } from '../../sim/toolkit/input.ts';
import { markIcon } from '../board/icon.ts';
import { rendererOf } from '../catalog.ts';
import type { Player } from './player.ts';

/** A key for each direction, laid out as arrow keys are. */
const KEY_CORNERS = [undefined, [11, 0], [22, 11], [11, 11], [0, 11]] as const;

export const seatStyles = css`
  li.row {
    flex-wrap: nowrap;
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }
  li p {
    overflow-wrap: anywhere;
  }
  li > svg {
    flex: none;
  }
  li .muted,
  li button {
    font-size: 13px;
  }
  li button {
    /* On two lines, which leaves the room to the name. */
    width: 88px;
    padding: 0 6px;
    line-height: 1.15;
  }
  li code {
    font-family: var(--mono);
  }
  .out b {
    text-decoration: line-through;
  }
  .keys path {
    fill: var(--edge);
  }
  .keys .held {
    fill: var(--text);
  }
  .keys .pressed {
    fill: var(--green);
  }
`;

/** Each seat's standing and input on the frame on show. */
export function renderSeats(
  { playback, isSeeking }: Player,
  playFrom: (seat: number) => void,
): TemplateResult {
  const { simulation, inputs } = playback;
  const renderer = rendererOf(simulation.game.id);
  const rows = simulation.seats.map(({ name, bot }, seat) => {
    const { mark, out, figures } = renderer.standing(simulation, seat);
    const facts = figures.map(({ label, value }) => `${label} ${value}`);
    return html`<li class="row ${out ? 'out' : ''}">
      ${markIcon(mark)}
      <div class="grow">
        <p id="seat-${seat}">
          <b><bdi>${name}</bdi></b> <span class="muted">${bot}</span>
        </p>
        <p class="muted">${facts.join(' · ')}</p>
      </div>
      ${renderer.controls ? renderNumber(inputs[seat]) : renderKeys(inputs[seat])}
      <button
        aria-describedby="seat-${seat}"
        ?disabled=${out || isSeeking || hasEnded(simulation)}
        @click=${() => playFrom(seat)}
      >
        Play from here
      </button>
    </li>`;
  });
  return html`<ul aria-label="Seats">
    ${rows}
  </ul>`;
}

/** Only its game knows what the bits of such an input mean. */
function renderNumber(input: number): TemplateResult {
  return html`<code class="muted" title="Input">0x${input.toString(16)}</code>`;
}

function renderKeys(input: number): TemplateResult {
  const direction = directionOf(input);
  const how = isPress(input) ? 'pressed' : 'held';
  const keys = (directions: readonly number[]): string =>
    directions.map((each) => (KEY_CORNERS[each] ? `M${KEY_CORNERS[each]}h9v9h-9z` : '')).join('');
  const label = KEY_CORNERS[direction] ? `${DIRECTION_NAMES[direction]} ${how}` : 'no key';
  return html`<svg class="keys" width="31" height="20" role="img" aria-label=${label}>
    <path d=${keys(DIRECTIONS)} />
    <path class=${how} d=${keys([direction])} />
  </svg>`;
}
