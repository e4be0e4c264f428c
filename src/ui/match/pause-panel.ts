import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import '../lobby/host-wait.ts';
import { RoomElement } from '../room-element.ts';
import type { PauseControl } from '../session/pause-control.ts';
import { sharedStyles } from '../styles.ts';

/** A low bar at the window's foot, so that players can see where their pieces stand. */
@customElement('arcade-pause')
export class PausePanel extends RoomElement {
  @property({ attribute: false }) control!: PauseControl;

  static override styles = [
    sharedStyles,
    css`
      :host {
        position: fixed;
        z-index: 1;
        inset: auto 6px 6px;
        width: fit-content;
        margin: auto;
      }
      .panel {
        justify-content: center;
        padding: 6px 10px;
        border-color: var(--edge);
        background: #121722e6;
      }
      h2 {
        padding: 0 4px;
        font-size: 18px;
      }
    `,
  ];

  override render(): TemplateResult {
    return html`<div class="panel row">
      <div role="alert"><h2>Paused</h2></div>
      ${
        this.isLeader
          ? html`<button class="primary" @click=${() => this.control.toggle()}>Resume</button>
              <button @click=${() => this.send({ kind: 'end-match' })}>End the match</button>`
          : html`<arcade-host-wait doing="can resume the match." .view=${this.view}></arcade-host-wait>`
      }
    </div>`;
  }
}
