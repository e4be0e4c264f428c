import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { testConnection, type ConnectionCheck } from '../../lockstep/session/test-connection.ts';
import { server } from '../session/platform.ts';
import { sharedStyles } from '../styles.ts';

const TITLES = { server: 'Finding players', stun: 'Direct links', turn: 'Relayed links' };

@customElement('arcade-connection-test')
export class ConnectionTest extends LitElement {
  @state() private checks: ConnectionCheck[] | undefined;

  static override styles = [
    sharedStyles,
    css`
      .works {
        color: var(--green);
      }
    `,
  ];

  override async firstUpdated(): Promise<void> {
    this.checks = await testConnection(server);
  }

  override render(): TemplateResult {
    const verdicts = this.checks?.map(
      ({ name, ok, text }) =>
        html`<div>
          <b class=${ok ? 'works' : 'problem'}>${TITLES[name]}: ${ok ? 'yes' : 'no'}</b>
          <p>${text}</p>
        </div>`,
    );
    return html`<div class="stack" role="status">${verdicts ?? 'Testing; this takes a few seconds…'}</div>`;
  }
}
