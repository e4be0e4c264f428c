import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { playSound } from '../sound/sound.ts';
import type { Box } from './layout.ts';
import { rendererOf } from '../catalog.ts';
import { Renderer } from './renderer.ts';
import type { BoardSource } from './source.ts';

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Shows a match, a replay or a demo, as large as fits the element's box. */
@customElement('arcade-board')
export class ArcadeBoard extends LitElement {
  static override styles = css`
    :host {
      display: block;
      position: relative;
    }
    canvas {
      position: absolute;
      inset: 0;
      margin: var(--board-margin, auto);
      border-radius: 6px;
    }
  `;

  @property({ attribute: false }) source: BoardSource | undefined;
  @property({ type: Boolean }) silent = false;

  readonly canvas = document.createElement('canvas');
  private readonly renderer = new Renderer(this.canvas, (sound, volume) => {
    if (!this.silent) playSound(sound, volume);
  });
  private size = { width: 0, height: 0 };
  private request = 0;

  private readonly sizeObserver = new ResizeObserver((entries) => {
    this.size = entries.at(-1)!.contentRect;
  });
  private readonly viewObserver = new IntersectionObserver((entries) => {
    cancelAnimationFrame(this.request);
    if (entries.at(-1)!.isIntersecting) this.request = requestAnimationFrame(this.paint);
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.sizeObserver.observe(this);
    this.viewObserver.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sizeObserver.disconnect();
    this.viewObserver.disconnect();
    cancelAnimationFrame(this.request);
  }

  override render(): TemplateResult {
    const { source, canvas } = this;
    canvas.role = 'img';
    canvas.ariaHidden = `${!source || !!source.preview}`;
    canvas.ariaLabel = source ? `${rendererOf(source.simulation().game.id).title} board` : '';
    return html`${canvas}`;
  }

  private readonly paint = (nowMs: number): void => {
    this.request = requestAnimationFrame(this.paint);
    const box: Box = { width: this.size.width, height: this.size.height, pixelRatio: devicePixelRatio };
    if (this.source && box.width > 0 && box.height > 0) {
      this.renderer.paint(this.source, box, nowMs, reducedMotion.matches);
    }
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'arcade-board': ArcadeBoard;
  }
}
