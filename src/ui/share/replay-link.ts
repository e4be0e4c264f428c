import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { Recording } from '../../lockstep/log.ts';
import { makeReplayLink } from '../../lockstep/replay/link.ts';
import { pageAddress } from '../lobby/invite-link.ts';
import { saveReplay } from '../match/files.ts';
import { sharedStyles } from '../styles.ts';
import { translatable } from '../words.ts';
import { canShare, share } from './system-share.ts';

/** What the strictest of the common chats takes in one message. */
const CHAT_LENGTH = 2000;

/** The link to a replay, with the ways to pass it on. */
@customElement('arcade-replay-link')
export class ReplayLink extends LitElement {
  static override styles = [
    sharedStyles,
    css`
      input[readonly] {
        flex-basis: 120px;
        color: var(--muted);
      }
      [role='status']:empty {
        position: absolute;
      }
    `,
  ];

  @property({ attribute: false }) recording!: Recording;
  @property({ attribute: false }) frame = 0;
  @property() label = 'Replay link';
  @property() lanOrigin: string | undefined;

  @state() private news = '';
  @query('input') private box!: HTMLInputElement;
  private url: string | undefined;

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('recording') && !changed.has('frame')) return;
    this.news = '';
    const fragment = makeReplayLink(this.recording, this.frame);
    this.url = fragment && pageAddress(location.href, this.lanOrigin) + fragment;
  }

  private copy(): void {
    this.box.select();
    // Unlike navigator.clipboard, this works over plain HTTP too.
    this.news = document.execCommand('copy') ? 'Link copied.' : 'The link is selected: copy it from there.';
  }

  private renderLink(url: string): TemplateResult {
    return html`<div class="row">
      <input class="grow" readonly aria-label=${this.label} .value=${url} />
      <button @click=${this.copy}>Copy link</button>
      <button ?hidden=${!canShare({ url })} @click=${() => share({ url })}>Send link</button>
    </div>`;
  }

  private renderTooLong(): TemplateResult {
    const cause = this.url
      ? `At ${this.url.length.toLocaleString()} characters, this link is too long for most chats`
      : 'This match is too long for a link';
    return html`<p class="problem">${cause}: send the clip or the file.</p>
      <div><button @click=${() => saveReplay(this.recording)}>Save the file</button></div>`;
  }

  override render(): TemplateResult {
    const { url } = this;
    return html`<div class="stack">
      ${url ? this.renderLink(url) : nothing}
      ${url && url.length <= CHAT_LENGTH ? nothing : this.renderTooLong()}
      <p class="muted" role="status">${translatable(this.news)}</p>
    </div>`;
  }
}
