import { css, html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatCode } from '../../../signaling/protocol.ts';
import { loaded, notify } from '../notices.ts';
import { RoomElement } from '../room-element.ts';
import { sharedStyles } from '../styles.ts';
import { inviteLink } from './invite-link.ts';

@customElement('arcade-invite')
export class Invite extends RoomElement {
  @state() private drawQrCode: ((link: string) => TemplateResult) | undefined;

  static override styles = [
    sharedStyles,
    css`
      .code {
        font: 700 28px/1 var(--mono);
        letter-spacing: 0.06em;
        user-select: all;
      }
      input[readonly] {
        color: var(--muted);
      }
      img {
        width: 220px;
        margin: auto;
        border-radius: 10px;
      }
    `,
  ];

  private copy(): void {
    const box = this.renderRoot.querySelector('input')!;
    box.select();
    // Unlike navigator.clipboard, this works over plain HTTP too.
    notify(document.execCommand('copy') ? 'Link copied.' : 'The link is selected: copy it from there.');
  }

  private async toggleQrCode(): Promise<void> {
    this.drawQrCode = this.drawQrCode ? undefined : (await loaded(import('./qr-code.ts')))?.qrCode;
  }

  override render(): TemplateResult {
    const { code, signaling } = this.view;
    const { locked } = this.room;
    const link = inviteLink(location.href, this.view);
    const hindrance =
      signaling === 'offline'
        ? 'The server cannot be reached, so nobody new can come in until it is back; you can still play.'
        : locked && 'The room is locked: nobody new can come in.';
    return html`<div class="stack">
      <p class="code">${formatCode(code)}</p>
      <input readonly aria-label="Invite link" .value=${link} />
      <div class="row">
        <button class="grow" @click=${this.copy}>Copy link</button>
        <button aria-expanded=${!!this.drawQrCode} @click=${this.toggleQrCode}>QR code</button>
        <button ?hidden=${!this.isLeader} @click=${() => this.send({ kind: 'lock', locked: !locked })}>
          ${locked ? 'Unlock' : 'Lock'}
        </button>
      </div>
      ${this.drawQrCode?.(link)} ${hindrance ? html`<p class="problem" role="alert">${hindrance}</p>` : ''}
    </div>`;
  }
}
