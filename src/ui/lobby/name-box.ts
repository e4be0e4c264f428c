import { css, html, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { MAX_NAME_LENGTH } from '../../lockstep/limits.ts';
import { cleanName } from '../../lockstep/lobby/text.ts';
import { emit } from '../events.ts';
import { playerName } from '../preferences.ts';
import { RoomElement } from '../room-element.ts';
import { sharedStyles } from '../styles.ts';

/** The name that was asked for last. It is remembered once the room has taken it. */
let asked: string | undefined;

/** This member's name, with or without a seat. It stands out until the player has chosen one. */
@customElement('arcade-name')
export class NameBox extends RoomElement {
  @query('input') private box!: HTMLInputElement;
  private isEdited = false;
  private root!: Element;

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
      .unnamed {
        padding: 10px;
        border: 2px solid var(--green);
        border-radius: 12px;
        background: #99ffbb14;
        font-weight: 700;
      }
      .unnamed input {
        color: var(--muted);
      }
      .unnamed input:focus {
        color: inherit;
      }
      small {
        flex: 100%;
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

  private commit(): void {
    const name = this.box.value;
    this.isEdited = false;
    asked = cleanName(name);
    // A name that the room refuses must not stay on show. One that it takes comes back with the next view.
    this.box.value = this.nameOf(this.view.self);
    emit(this.root, 'room-intent', { kind: 'rename', name });
    this.requestUpdate();
  }

  override render(): TemplateResult {
    const isUnnamed = !playerName.value;
    return html`<label class="row ${isUnnamed ? 'unnamed' : ''}">
      <span id="label">Your name</span>
      <input
        class="grow"
        aria-labelledby="label"
        maxlength=${MAX_NAME_LENGTH}
        autocomplete="nickname"
        enterkeyhint="done"
        .value=${this.nameOf(this.view.self)}
        @focus=${() => isUnnamed && this.box.select()}
        @input=${() => (this.isEdited = true)}
        @change=${this.commit}
        @keydown=${({ key, isComposing }: KeyboardEvent) => key === 'Enter' && !isComposing && this.box.blur()}
      />
      <small ?hidden=${!isUnnamed}>Type yours, so that friends know who is who.</small>
    </label>`;
  }
}
