// What `dev` adds to an author's page: a bad network at will, the last error, and a reload after each build.
import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { degradeLinks, type LinkConditions } from './link-conditions.ts';

const POLL_MS = 400;
/** In the tab's own storage, so that it outlasts a reload and every tab has a network of its own. */
const STORAGE_KEY = 'lockstep-arcade dev';

const conditions: LinkConditions = {
  roundTripMs: 0,
  lossPercent: 0,
  ...JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}'),
};
degradeLinks(conditions);

@customElement('arcade-dev-panel')
class DevPanel extends LitElement {
  @state() buildError: string | undefined;
  @state() pageError: string | undefined;

  static override styles = css`
    :host {
      position: fixed;
      z-index: 10;
      top: 6px;
      left: clamp(44px, 16vw, 260px);
      max-width: min(560px, 76vw);
      padding: 4px 10px;
      border: 1px solid #3a4150;
      border-radius: 8px;
      background: #121722e8;
      color: #eef2f8;
      font:
        13px/1.8 system-ui,
        sans-serif;
    }
    label {
      display: flex;
      gap: 12px;
      justify-content: space-between;
    }
    a {
      color: inherit;
    }
    p {
      margin: 0;
      color: #ffcf5c;
      white-space: pre-wrap;
    }
  `;

  private renderSlider(name: keyof LinkConditions, label: string, max: number, step: number): TemplateResult {
    const onInput = ({ target }: Event): void => {
      conditions[name] = (target as HTMLInputElement).valueAsNumber;
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(conditions));
      this.requestUpdate();
    };
    // Without the focus, so that the arrow keys steer again.
    const onDone = ({ target }: Event): void => (target as HTMLElement).blur();
    return html`<label>
      ${label}
      <input
        type="range"
        max=${max}
        step=${step}
        .value=${`${conditions[name]}`}
        @input=${onInput}
        @pointerup=${onDone}
      />
    </label>`;
  }

  override render(): TemplateResult {
    return html`<p role="alert">${this.buildError ?? this.pageError}</p>
      <details>
        <summary>${conditions.roundTripMs} ms, ${conditions.lossPercent}%</summary>
        <b>This tab's network</b>
        ${this.renderSlider('roundTripMs', 'Round trip', 600, 10)}
        ${this.renderSlider('lossPercent', 'Loss', 30, 1)}
        <a href="#" @click=${openSecondPlayer}>Open a second player</a>
      </details>`;
  }
}

/** In a window, so that both are in view. Without an opener it gets storage of its own, and is another person. */
function openSecondPlayer(event: Event): void {
  event.preventDefault();
  open(location.href, '_blank', 'noopener,width=900,height=700');
}

const panel = document.body.appendChild(new DevPanel());
addEventListener('error', ({ message }) => (panel.pageError = message));
addEventListener('unhandledrejection', ({ reason }) => (panel.pageError = `${reason}`));

const ownScript = document.querySelector('script:last-of-type')!.getAttribute('src');
setInterval(async () => {
  // While `dev` is stopped, the page stays as it is.
  const build: { script: string; error?: string } | undefined = await fetch('build.json')
    .then((response) => response.json())
    .catch(() => undefined);
  if (build && build.script !== ownScript) location.reload();
  panel.buildError = build?.error;
}, POLL_MS);
