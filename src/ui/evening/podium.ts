import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { eveningPlace } from '../../lockstep/lobby/evening.ts';
import { RoomElement } from '../room-element.ts';
import { playSound } from '../sound/sound.ts';
import { sharedStyles } from '../styles.ts';
import { count, listNames } from '../words.ts';

const STEPS = [1, 2, 3];

/** How an evening ends. It heads the lobby until the next match begins. */
@customElement('arcade-podium')
export class Podium extends RoomElement {
  static override styles = [
    sharedStyles,
    css`
      .panel {
        justify-items: center;
        padding-bottom: 0;
        overflow: hidden;
        background: radial-gradient(60% 90% at 50% 100%, #ffcf5c26, transparent), var(--panel);
        text-align: center;
      }
      h2 {
        font-size: clamp(24px, 4vw, 40px);
        overflow-wrap: anywhere;
      }
      ol {
        display: grid;
        grid-template-areas: 'place2 place1 place3';
        grid-template-columns: repeat(3, minmax(0, 1fr));
        gap: 6px;
        align-items: end;
        width: min(100%, 520px);
      }
      bdi {
        display: block;
        font-size: 17px;
        font-weight: 750;
        line-height: 1.2;
        overflow-wrap: anywhere;
      }
      .step {
        display: grid;
        place-items: center;
        margin-top: 6px;
        border-radius: 10px 10px 0 0;
        color: var(--page);
        font-size: 32px;
        font-weight: 800;
      }
      .place1 {
        grid-area: place1;
      }
      .place1 .step {
        height: 124px;
        background: var(--warning);
      }
      .place2 {
        grid-area: place2;
      }
      .place2 .step {
        height: 88px;
        background: #c7d0e0;
      }
      .place3 {
        grid-area: place3;
      }
      .place3 .step {
        height: 60px;
        background: #d9955c;
      }
      @media (prefers-reduced-motion: no-preference) {
        li {
          animation: rise 0.6s ease-out backwards;
        }
        .place2 {
          animation-delay: 0.4s;
        }
        .place1 {
          animation-delay: 0.8s;
        }
      }
      @keyframes rise {
        from {
          translate: 0 100%;
        }
      }
    `,
  ];

  override firstUpdated(): void {
    scrollTo(0, 0);
    playSound('win');
  }

  override render(): TemplateResult {
    const { evening } = this.room;
    const onStep = (place: number): typeof evening.standings =>
      evening.standings.filter((standing) => eveningPlace(evening, standing) === place);
    const winners = onStep(1).map(({ name }) => name);
    return html`<section class="panel stack" aria-label="Podium">
      <div role="alert">
        <h2>${listNames(winners)} ${winners.length === 1 ? 'wins' : 'share'} the evening</h2>
      </div>
      <ol>
        ${STEPS.filter((place) => onStep(place).length > 0).map(
          (place) =>
            html`<li class="place${place}">
              ${onStep(place).map(({ name }) => html`<bdi>${name}</bdi>`)}
              <span class="muted">${count(onStep(place)[0].points, 'point')}</span>
              <div class="step">${place}</div>
            </li>`,
        )}
      </ol>
    </section>`;
  }
}
