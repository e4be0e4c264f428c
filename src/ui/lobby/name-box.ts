import { css, html, noChange, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { MAX_NAME_LENGTH } from '../../lockstep/limits.ts';
import { nameKey } from '../../lockstep/lobby/names.ts';
import { cleanName } from '../../lockstep/lobby/text.ts';
import { emit } from '../events.ts';
import { playerName } from '../preferences.ts';
import { RoomElement } from '../room-element.ts';
import { sharedStyles } from '../styles.ts';

/** A pause in typing after which the name is sent, as on a phone few press Enter. */
const PAUSE_MS = 500;

/** The name that was asked for last. It is remembered once the room has taken it. */
let asked: string | undefined;

/** This member's name, with or without a seat. It stands out until the player has chosen one. */
@customElement('arcade-name')
export class NameBox extends RoomElement {
  @query('input') private box!: HTMLInputElement;
  private isEdited = false;
  private pauseTimer: ReturnType<typeof setTimeout> | undefined;
  private root!: Element;
  /** The frame then stays: if it went with the name's arrival, the lobby would move under the next tap. */
  private readonly isFramed = !playerName.value;

  static override styles = [
    sharedStyles,
    css`
      label {
        gap: 4px 12px;
      }
      input {
        width: 0;
        font-weight: 650;
      }
      .framed {
        padding: 10px;
        border: 2px solid #fff2;
        border-radius: 12px;
        font-weight: 700;
      }
      .unnamed {
        border-color: var(--green);
        background: #99ffbb14;
      }
      .unnamed input {
        color: var(--muted);
      }
      .unnamed input:focus {
        color: inherit;
      }
      small {
        flex: 100%;
        color: var(--muted);
        white-space: nowrap;
      }
      .unnamed small {
        color: var(--green);
      }
    `,
  ];

  override connectedCallback(): void {
    super.connectedCallback();
    this.root = document.querySelector('lockstep-arcade')!;
  }

  /** A match that starts while a guest is typing must not cost them the name. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.isEdited && cleanName(this.box.value)) this.commit();
  }

  override willUpdate(): void {
    if (asked !== this.nameOf(this.view.self)) return;
    playerName.value = asked;
    asked = undefined;
  }

  private ask(name: string): void {
    asked = cleanName(name);
    emit(this.root, 'room-intent', { kind: 'rename', name });
  }

  private onInput(): void {
    this.isEdited = true;
    clearTimeout(this.pauseTimer);
    this.pauseTimer = setTimeout(() => this.askIfFree(), PAUSE_MS);
  }

  /** "Ann" may be on the way to "Anna", so it is neither refused nor given the points of an Ann who left. */
  private askIfFree(): void {
    const { members, seats, queue, evening } = this.room;
    const key = nameKey(cleanName(this.box.value));
    const isTaken = [...members, ...seats, ...queue, ...evening.standings].some(
      ({ name }) => nameKey(name) === key,
    );
    if (this.isEdited && key && !isTaken) this.ask(this.box.value);
  }

  private commit(): void {
    const name = this.box.value;
    this.isEdited = false;
    // A name that the room refuses must not stay on show. One that it takes comes back with the next view.
    this.box.value = this.nameOf(this.view.self);
    this.ask(name);
    this.requestUpdate();
  }

  override render(): TemplateResult {
    const isUnnamed = !playerName.value;
    return html`<label class="row ${this.isFramed ? 'framed' : ''} ${isUnnamed ? 'unnamed' : ''}">
      <span id="label">Your name</span>
      <input
        class="grow"
        aria-labelledby="label"
        maxlength=${MAX_NAME_LENGTH}
        autocomplete="nickname"
        enterkeyhint="done"
        .value=${this.isEdited ? noChange : this.nameOf(this.view.self)}
        @focus=${() => isUnnamed && this.box.select()}
        @input=${this.onInput}
        @blur=${() => this.isEdited && this.commit()}
        @keydown=${({ key, isComposing }: KeyboardEvent) => key === 'Enter' && !isComposing && this.box.blur()}
      />
      <small ?hidden=${!this.isFramed}
        >${isUnnamed ? 'Type yours, so friends know you.' : 'It is kept for next time.'}</small
      >
    </label>`;
  }
}
