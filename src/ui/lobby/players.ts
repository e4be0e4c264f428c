import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { BOT_LEVELS } from '../../lockstep/frame.ts';
import type { BotLevel } from '../../lockstep/game.ts';
import { MAX_NAME_LENGTH, MAX_SEATS_PER_PEER } from '../../lockstep/limits.ts';
import type { Intent, MemberView, SeatView } from '../../lockstep/session/session-types.ts';
import { cleanName } from '../../lockstep/lobby/text.ts';
import { iconButton } from '../icons.ts';
import { keySetLabel } from '../input/key-sets.ts';
import { playerName } from '../preferences.ts';
import { RoomElement, valueOf } from '../room-element.ts';
import { sharedStyles } from '../styles.ts';
import { count } from '../words.ts';

/** The seats of the next match, and the members who have none. */
@customElement('arcade-players')
export class Players extends RoomElement {
  static override styles = [
    sharedStyles,
    css`
      li {
        display: flex;
        gap: 8px;
        align-items: center;
        min-height: 56px;
        border-bottom: 1px solid var(--line);
      }
      bdi,
      input {
        font-weight: 650;
      }
      input {
        width: 0;
        max-width: 200px;
        margin-right: auto;
      }
      small {
        color: var(--muted);
        font-size: 13px;
        white-space: nowrap;
      }

      .good {
        color: var(--green);
      }
      @media (pointer: coarse) {
        .keys {
          display: none;
        }
      }
    `,
  ];

  private get ownSeats(): SeatView[] {
    return this.room.seats.filter(({ member }) => member === this.view.self);
  }

  private removeButton(name: string, intent: Intent): TemplateResult {
    return iconButton('close', `Remove ${name}`, () => this.send(intent));
  }

  private renderMember({ address, name, ready, pingMs }: MemberView): TemplateResult {
    const removable = this.isLeader && address !== this.view.self;
    return html`
      ${pingMs === undefined ? '' : html`<small>${Math.round(pingMs)} ms</small>`}
      ${address === this.room.leader ? html`<small class="tag">Host</small>` : ''}
      ${ready ? html`<small class="tag good">✓ Ready</small>` : ''}
      ${removable ? this.removeButton(name, { kind: 'remove-member', address }) : ''}
    `;
  }

  private renderOwnName({ id, name }: SeatView, player: number): TemplateResult {
    const onChange = (event: Event): void => {
      const typed = valueOf(event);
      (event.target as HTMLInputElement).value = name;
      if (player > 0) return this.send({ kind: 'change-seat', id, name: typed });
      playerName.value = cleanName(typed) || playerName.value;
      this.send({ kind: 'rename', name: typed });
    };
    return html`<input
        class="grow"
        aria-label=${player === 0 ? 'Your name' : `Name of player ${player + 1} here`}
        maxlength=${MAX_NAME_LENGTH}
        autocomplete="off"
        .value=${name}
        @change=${onChange}
      /><small class="keys">${keySetLabel(player)}</small>`;
  }

  private renderLevel({ id, name, bot }: SeatView): TemplateResult {
    if (!this.isLeader) return html`<small>Computer, ${bot}</small>`;
    const onChange = (event: Event): void =>
      this.send({ kind: 'change-seat', id, bot: valueOf(event) as BotLevel });
    return html`<select aria-label="Level of ${name}" @change=${onChange}>
      ${BOT_LEVELS.map((level) => html`<option .selected=${level === bot}>${level}</option>`)}
    </select>`;
  }

  private renderSeat(seat: SeatView): TemplateResult {
    const { id, name, wins, bot } = seat;
    const player = this.ownSeats.indexOf(seat);
    const isFirst = this.room.seats.find(({ member }) => member === seat.member) === seat;
    const member = isFirst && this.room.members.find(({ address }) => address === seat.member);
    const removable = !member && (this.isLeader || player > 0);
    return html`<li>
      ${player < 0 ? html`<bdi class="grow clip">${name}</bdi>` : this.renderOwnName(seat, player)}
      ${wins > 0 ? html`<small class="tag">${count(wins, 'win')}</small>` : ''}
      ${bot && this.renderLevel(seat)} ${member ? this.renderMember(member) : ''}
      ${removable ? this.removeButton(name, { kind: 'remove-seat', id }) : ''}
    </li>`;
  }

  override render(): TemplateResult {
    const { seats, members, seatLimit } = this.room;
    const watchers = members.filter(({ address }) => !seats.some(({ member }) => member === address));
    const own = this.ownSeats.length;
    const people = seats.filter(({ member }) => member).length;
    return html`<div class="stack">
      <ul>
        ${seats.map((seat) => keyed(seat.id, this.renderSeat(seat)))}
        ${watchers.map(
          (member) =>
            html`<li>
              <bdi class="grow clip">${member.name}</bdi><small>Watching</small>${this.renderMember(member)}
            </li>`,
        )}
      </ul>
      <div class="row">
        <button
          ?disabled=${own >= MAX_SEATS_PER_PEER || people >= seatLimit}
          @click=${() => this.send({ kind: 'add-seat' })}
        >
          ${own === 0 ? 'Take a seat' : 'Add player here'}
        </button>
        <button
          ?hidden=${!this.isLeader}
          ?disabled=${seats.length >= seatLimit}
          @click=${() => this.send({ kind: 'add-seat', bot: 'normal' })}
        >
          Add computer
        </button>
      </div>
    </div>`;
  }
}
