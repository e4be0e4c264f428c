import { html, type TemplateResult } from 'lit';
import type { SessionView } from '../../lockstep/session/session-types.ts';
import { emit } from '../events.ts';

/** A way into a room that is being tried, or that failed. */
export type JoinState = Partial<Pick<SessionView, 'code' | 'waiting' | 'problem' | 'failure'>>;

export function joinProgress({ waiting }: JoinState): string {
  return waiting === 'host'
    ? 'Waiting for the host, whose page is closed or in the background. You get in as soon as it is back.'
    : 'Looking for the room…';
}

/** In place of the home page, for as long as that is not loaded. */
export function joiningScreen(join: JoinState): TemplateResult {
  return html`<div class="joining stack">
    <h1>Lockstep Arcade</h1>
    <p class="muted" role="status">${join.code && !join.problem ? joinProgress(join) : ''}</p>
    <p class="problem" role="alert">${join.problem}</p>
  </div>`;
}

/** What follows the reason for a failure. Where the network may be at fault, its test runs unasked. */
export function joinRemedies(from: Element, { code, failure }: JoinState): TemplateResult | undefined {
  if (!code || !failure || failure === 'removed') return undefined;
  const blamesNetwork = failure === 'no-route' || failure === 'unreachable';
  // Without it, the reason above still stands.
  if (blamesNetwork) import('./connection-test.ts').catch(() => {});
  return html`<div class="stack">
    ${blamesNetwork ? html`<arcade-connection-test faults></arcade-connection-test>` : ''}
    <button type="button" @click=${() => emit(from, 'join-room', code)}>Try again</button>
  </div>`;
}
