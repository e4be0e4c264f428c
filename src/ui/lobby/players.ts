import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { BOT_LEVELS } from '../../lockstep/frame.ts';
import type { BotLevel } from '../../lockstep/game.ts';
import { MAX_NAME_LENGTH, MAX_SEATS_PER_PEER } from '../../lockstep/limits.ts';
import { fewestSeats } from '../../lockstep/lobby/seating.ts';
import type { Intent, MemberView, SeatView } from '../../lockstep/session/session-types.ts';
import { markIcon } from '../board/icon.ts';
import { rendererOf } from '../catalog.ts';
import { iconButton } from '../icons.ts';
import { keySetLabel } from '../input/key-sets.ts';
import { RoomElement, valueOf } from '../room-element.ts';
import { sharedStyles } from '../styles.ts';
import { count } from '../words.ts';
import './name-box.ts';

/** A touch screen steers one seat. A second needs a keyboard, which goes with a mouse, or a gamepad. */
function canSteerAnother(): boolean {
  const isTouchOnly =
    matchMedia('(any-pointer: coarse)').matches && !matchMedia('(any-pointer: fine)').matches;
  return !isTouchOnly || (navigator.getGamepads?.() ?? []).some((pad) => pad !== null);
}

/** The seats of the next match, the queue for them, and the members who only watch. */
@customElement('arcade-players')
export class Players extends RoomElement {
  static override styles = [
    sharedStyles,
    css`
      li,
      li > div {
        display: flex;
        flex-wrap: wrap;
        gap: 4px 8px;
        align-items: center;
      }
      li {
        min-height: 52px;
        padding: 5px 0;
        border-bottom: 1px solid var(--line);
      }
      /* The name keeps its room, and the controls move to a line of their own. */
      .who {
        flex: auto;
        min-width: 0;
      }
      .controls {
        justify-content: end;
        margin-left: auto;
      }
      bdi,
      input {
        min-width: 0;
        font-weight: 650;
        overflow-wrap: anywhere;
      }
      small {
        color: var(--muted);
        font-size: 13px;
        white-space: nowrap;
      }
      .good {
        color: var(--green);
      }
      .controls button {
        padding: 0 10px;
        font-size: 14px;
      }
      @media (pointer: coarse) {
        .keys {
          display: none;
        }
      }
    `,
  ];

  private readonly refresh = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('gamepadconnected', this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('gamepadconnected', this.refresh);
  }

  private get allSeats(): SeatView[] {
    return [...this.room.seats, ...this.room.queue];
  }

  /** Those who are playing stay as they are until the match is over. */
  private isFixed(seat: SeatView): boolean {
    return this.view.phase === 'playing' && this.room.seats.includes(seat);
  }

  private removeButton(label: string, intent: Intent): TemplateResult {
    return iconButton('close', label, () => this.send(intent));
  }

  private renderTags({ address, ready, pingMs }: MemberView): TemplateResult {
    return html`
      ${address === this.view.self ? html`<small>you</small>` : nothing}
      ${address === this.room.leader ? html`<small class="tag">Host</small>` : nothing}
      ${ready ? html`<small class="tag good">✓ Ready</small>` : nothing}
      ${pingMs === undefined ? nothing : html`<small>${Math.round(pingMs)} ms</small>`}
    `;
  }

  private renderExpel({ address, name }: MemberView): unknown {
    if (!this.isLeader || address === this.view.self) return nothing;
    return this.removeButton(`Remove ${name} from the room`, { kind: 'remove-member', address });
  }

  private renderName({ id, name, member, controls }: SeatView): TemplateResult {
    if (member !== this.view.self || !controls) return html`<bdi>${name}</bdi>`;
    const onChange = (event: Event): void => {
      const typed = valueOf(event);
      (event.target as HTMLInputElement).value = name;
      this.send({ kind: 'change-seat', id, name: typed });
    };
    return html`<input
      aria-label="Name of player ${controls + 1} here"
      maxlength=${MAX_NAME_LENGTH}
      size=${Math.max(8, name.length)}
      autocomplete="off"
      .value=${name}
      @change=${onChange}
    />`;
  }

  private renderLevel({ id, name, bot }: SeatView): TemplateResult {
    if (!this.isLeader) return html`<small>Computer, ${bot}</small>`;
    const onChange = (event: Event): void =>
      this.send({ kind: 'change-seat', id, bot: valueOf(event) as BotLevel });
    return html`<select aria-label="Level of ${name}" @change=${onChange}>
      ${BOT_LEVELS.map((level) => html`<option .selected=${level === bot}>${level}</option>`)}
    </select>`;
  }

  /** In a game that colours its seats: the seat's mark, and for its player the choice of another. */
  private renderColour(seat: SeatView): [mark: unknown, choice: unknown] {
    const { seats, game } = this.room;
    const { seatMark } = rendererOf(game.id);
    const position = seats.indexOf(seat);
    if (!seatMark || position < 0 || seats.length < 2) return [nothing, nothing];
    const onChange = (event: Event): void =>
      this.send({
        kind: 'choose-colour',
        id: seat.id,
        colour: (event.target as HTMLSelectElement).selectedIndex,
      });
    const choice = html`<select aria-label="Colour of ${seat.name}" @change=${onChange}>
      ${seats.map(
        (_, colour) =>
          html`<option .selected=${live(colour === position)}>
            ${seatMark(colour).name.replace(/ \S+$/, '')}
          </option>`,
      )}
    </select>`;
    const mayChoose = seat.member === this.view.self && !this.isFixed(seat);
    return [markIcon(seatMark(position)), mayChoose ? choice : nothing];
  }

  /** The host may free anyone's seat. Alone, there is nobody to make way for. */
  private renderSitOut(seat: SeatView): unknown {
    const { id, name, member, sitsOut } = seat;
    const isOwn = member === this.view.self;
    if (!member || !(isOwn || this.isLeader) || (this.allSeats.length < 2 && !sitsOut)) return nothing;
    const label = sitsOut ? 'Play' : 'Sit out';
    return html`<button
      aria-label=${isOwn && seat.controls === 0 ? label : `${label}: ${name}`}
      @click=${() => this.send({ kind: 'sit-out', id, out: !sitsOut })}
    >
      ${label}
    </button>`;
  }

  private isRemovable(seat: SeatView): boolean {
    const { seats, queue, game } = this.room;
    if (!seat.bot) return seat.controls !== 0 && (this.isLeader || seat.member === this.view.self);
    // Another computer would only take its place.
    const isNeeded =
      seats.includes(seat) && seats.length <= fewestSeats(game) && !queue.some(({ bot }) => bot);
    return this.isLeader && !isNeeded;
  }

  private renderSeat(seat: SeatView): unknown {
    const { id, name, wins, bot, controls } = seat;
    const held = this.allSeats.filter(({ member }) => member === seat.member);
    const isFirst = !held.some((other) => other.controls! < controls!);
    const member = isFirst ? this.room.members.find(({ address }) => address === seat.member) : undefined;
    const [mark, colourChoice] = this.renderColour(seat);
    const remove = this.isRemovable(seat)
      ? this.removeButton(`Remove ${name}`, { kind: 'remove-seat', id })
      : nothing;
    const row = html`<li>
      <div class="who">
        ${mark} ${this.renderName(seat)} ${member && this.renderTags(member)}
        ${seat.member === this.view.self ? html`<small class="keys">${keySetLabel(controls!)}</small>` : nothing}
        ${wins > 0 ? html`<small class="tag">${count(wins, 'win')}</small>` : nothing}
      </div>
      <div class="controls">
        ${bot && this.renderLevel(seat)} ${colourChoice}
        ${this.isFixed(seat) ? nothing : [this.renderSitOut(seat), remove]}
        ${member && this.renderExpel(member)}
      </div>
    </li>`;
    return keyed(id, row);
  }

  private renderWatcher(member: MemberView): TemplateResult {
    return html`<li>
      <div class="who"><bdi>${member.name}</bdi>${this.renderTags(member)}</div>
      ${this.renderExpel(member)}
    </li>`;
  }

  override render(): TemplateResult {
    const { seats, queue, members, seatLimit } = this.room;
    const { allSeats } = this;
    const watchers = members.filter(({ address }) => !allSeats.some(({ member }) => member === address));
    const own = allSeats.filter(({ member }) => member === this.view.self).length;
    const list = (title: string, rows: unknown[]): unknown =>
      rows.length === 0
        ? nothing
        : html`<div>
            <h3 class="caption">${title}</h3>
            <ol aria-label=${title}>
              ${rows}
            </ol>
          </div>`;
    const rowsOf = (some: SeatView[]): unknown[] => some.map((seat) => this.renderSeat(seat));
    return html`<div class="stack">
      <arcade-name .view=${this.view}></arcade-name>
      <ul aria-label="Seats">
        ${rowsOf(seats)}
      </ul>
      ${list('Waiting for a turn', rowsOf(queue.filter(({ sitsOut }) => !sitsOut)))}
      ${list('Sitting out', [...rowsOf(queue.filter(({ sitsOut }) => sitsOut)), ...watchers.map((member) => this.renderWatcher(member))])}
      <div class="row">
        <button
          ?hidden=${own > 0 && !canSteerAnother()}
          ?disabled=${own >= MAX_SEATS_PER_PEER}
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
