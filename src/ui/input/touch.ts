import { css, html, LitElement, type TemplateResult } from 'lit';
import { DIRECTION_NAMES, DIRECTIONS, NONE } from '../../sim/toolkit/input.ts';
import { icon } from '../icons.ts';
import { directionToward } from './directions.ts';
import type { Steering } from './steering.ts';

/** Further than a tapping finger slips, and near enough for a turn to feel immediate. */
const SWIPE_PIXELS = 18;
const PAD_DEAD_ZONE_PIXELS = 10;

/** All fingers are one control, so a new touch takes over from a swipe that still holds. */
const CONTROL = 'touch';
/** Of the finger that steers. */
let following: AbortController | undefined;

/** Follows the newest finger until it lifts, holding the direction that `aim` gives, if any. */
function follow(
  steering: Steering,
  down: PointerEvent,
  aim: (event: PointerEvent) => number,
  keepsHolding = false,
): void {
  following?.abort();
  const lifted = (following = new AbortController());
  let aimed = NONE;
  // A piece that runs by a swipe runs on until this touch turns out to be another swipe, or a tap.
  if (!keepsHolding) steering.release(CONTROL);
  const onEvent = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return;
    if (event.type === 'pointerup' || event.type === 'pointercancel') {
      if (!keepsHolding || aimed === NONE) steering.release(CONTROL);
      return lifted.abort();
    }
    const direction = aim(event);
    if (direction === NONE || direction === aimed) return;
    steering.release(CONTROL);
    steering.hold(CONTROL, 0, (aimed = direction));
  };
  onEvent(down);
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
    addEventListener(type, onEvent, { signal: lifted.signal });
  }
}

/** A swipe holds its direction until the finger turns or lifts; with `keepsHolding`, until the next touch. */
export function followSwipe(steering: Steering, down: PointerEvent, keepsHolding = false): void {
  if (down.pointerType === 'mouse') return;
  let from = down;
  const aim = (to: PointerEvent): number => {
    const direction = directionToward(to.clientX - from.clientX, to.clientY - from.clientY, SWIPE_PIXELS);
    if (direction !== NONE) from = to;
    return direction;
  };
  follow(steering, down, aim, keepsHolding);
}

/** A see-through pad over the board. It is one surface, so a thumb can roll from one direction to the next. */
export class TouchPad extends LitElement {
  declare steering: Steering;

  static override styles = css`
    :host {
      display: grid;
      grid-template: '. up .' 1fr 'left . right' 1fr '. down .' 1fr / 1fr 1fr 1fr;
      aspect-ratio: 1;
      touch-action: none;
      -webkit-user-select: none;
      user-select: none;
    }
    button {
      display: grid;
      place-items: center;
      margin: -2px;
      padding: 0;
      border: 1px solid #ffffff38;
      border-radius: 30%;
      background: #ffffff0d;
      color: #ffffff99;
    }
    button:active {
      background: #ffffff38;
    }
    .up {
      grid-area: up;
    }
    .right {
      grid-area: right;
      rotate: 90deg;
    }
    .down {
      grid-area: down;
      rotate: 180deg;
    }
    .left {
      grid-area: left;
      rotate: 270deg;
    }
  `;

  constructor() {
    super();
    this.addEventListener('contextmenu', (event) => event.preventDefault());
    this.addEventListener('pointerdown', (down) => {
      const { x, y, width, height } = this.getBoundingClientRect();
      follow(this.steering, down, ({ clientX, clientY }) =>
        directionToward(clientX - x - width / 2, clientY - y - height / 2, PAD_DEAD_ZONE_PIXELS),
      );
    });
  }

  /** A keyboard or a switch clicks with no pointer. */
  private onClick({ detail }: MouseEvent, direction: number): void {
    if (detail !== 0) return;
    this.steering.hold('click', 0, direction);
    this.steering.release('click');
  }

  override render(): TemplateResult[] {
    return DIRECTIONS.map((direction) => {
      const name = DIRECTION_NAMES[direction];
      const onClick = (event: MouseEvent): void => this.onClick(event, direction);
      return html`<button class=${name} aria-label="Steer ${name}" @click=${onClick}>${icon('up')}</button>`;
    });
  }
}

customElements.define('arcade-pad', TouchPad);
