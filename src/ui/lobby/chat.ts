import { css, html, render, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { MAX_CHAT_LENGTH } from '../../lockstep/lobby/text.ts';
import { RoomElement } from '../room-element.ts';
import { sharedStyles } from '../styles.ts';

@customElement('arcade-chat')
export class Chat extends RoomElement {
  private lastLine: number | undefined;

  static override styles = [
    sharedStyles,
    css`
      :host {
        display: flex;
        flex: 1;
        flex-direction: column;
        gap: 8px;
      }
      [role='log'] {
        flex: 1 1 80px;
        min-height: 0;
        overflow-y: auto;
        contain: size;
      }
      p {
        overflow: hidden;
        overflow-wrap: anywhere;
      }
    `,
  ];

  private onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const box = this.renderRoot.querySelector('input')!;
    if (box.value.trim()) this.send({ kind: 'chat', text: box.value });
    box.value = '';
    // Hands the keys back to the game.
    if (this.view.phase === 'playing') box.blur();
  }

  /** Lines are appended, never rewritten, so that a screen reader says each of them once. */
  override updated(): void {
    const { chat } = this.room;
    const log = this.renderRoot.querySelector('div')!;
    for (const { id, name, text } of chat.slice(chat.findIndex((line) => line.id === this.lastLine) + 1)) {
      const line = log.appendChild(document.createElement('p'));
      render(html`<bdi class="muted">${name}:</bdi> <bdi>${text}</bdi>`, line);
      if (log.children.length > chat.length) log.children[0].remove();
      log.scrollTop = log.scrollHeight;
      this.lastLine = id;
    }
  }

  override render(): TemplateResult {
    return html`
      <div role="log" aria-label="Messages" tabindex="0"></div>
      <form class="row" @submit=${this.onSubmit}>
        <input
          class="grow"
          aria-label="Chat"
          placeholder="Say something"
          autocomplete="off"
          maxlength=${MAX_CHAT_LENGTH}
        />
        <button>Send</button>
      </form>
    `;
  }
}
