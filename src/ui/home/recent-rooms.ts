import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { formatCode } from '../../../signaling/protocol.ts';
import { emit } from '../events.ts';
import { iconButton } from '../icons.ts';
import { forgetRecentRoom, recentRooms, type KeptRoom } from '../session/kept-rooms.ts';
import { sharedStyles } from '../styles.ts';
import { listNames } from '../words.ts';

/** The rooms that this browser has shared with others. Choosing one joins it, or opens it again. */
@customElement('arcade-recent-rooms')
export class RecentRooms extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      ul {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(min(100%, 300px), 1fr));
        gap: 8px 16px;
      }
      li {
        display: flex;
        align-items: center;
      }
      .room {
        display: block;
        flex: 1;
        min-width: 0;
        padding: 6px 12px;
        text-align: left;
      }
      .room > * {
        display: block;
        font-weight: 400;
      }
    `,
  ];

  private renderRoom({ code, company, seenAt, memory }: KeptRoom): TemplateResult {
    const winner = memory.pastWinners?.at(-1);
    const day = new Date(seenAt).toLocaleDateString(undefined, { day: 'numeric', month: 'short' });
    const forget = (): void => {
      forgetRecentRoom(code);
      this.requestUpdate();
    };
    return html`<li>
      <button class="room" @click=${() => emit(this, 'join-room', code)}>
        <span class="clip"
          >With <b><bdi>${listNames(company)}</bdi></b></span
        >
        <small class="muted clip">
          ${formatCode(code)} · ${day}${winner && html`&nbsp;· won by <bdi>${listNames(winner.names)}</bdi>`}
        </small>
      </button>
      ${iconButton('close', `Forget ${formatCode(code)}`, forget)}
    </li>`;
  }

  override render(): TemplateResult | undefined {
    const rooms = recentRooms();
    if (rooms.length === 0) return;
    return html`<section class="stack" aria-labelledby="title">
      <h2 id="title" class="caption">Your rooms</h2>
      <ul translate="no">
        ${rooms.map((room) => this.renderRoom(room))}
      </ul>
    </section>`;
  }
}
