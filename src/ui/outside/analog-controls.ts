import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { BoardSource } from '../board/source.ts';
import { padsOf } from '../input/gamepads.ts';
import { keySets } from '../input/key-sets.ts';
import { isForGame } from '../input/keyboard.ts';
import type { SeatInputs } from '../input/seat-inputs.ts';
import type { ArcadeGame } from './arcade-game.ts';
import { Hands, isActionKey, stickAt } from './hands.ts';
import { statesOnScreen } from './scene-painter.ts';

/** How far a thumb goes for a stick's whole travel. */
const STICK_PIXELS = 44;
const STICKS = ['move', 'aim'] as const;

/** Lies over an outside game's board, and gives the match its inputs for as long as it does. */
@customElement('arcade-analog-controls')
export class AnalogControls extends LitElement {
  declare inputs: SeatInputs;
  declare source: BoardSource;
  private readonly hands = new Hands();
  /** Where each stick's thumb came down, which is that stick's centre. */
  private landings: { move?: PointerEvent; aim?: PointerEvent } = {};
  private listening!: AbortController;

  static override styles = css`
    :host {
      position: relative;
      grid-area: board;
      overflow: hidden;
      cursor: crosshair;
      touch-action: none;
      -webkit-user-select: none;
      user-select: none;
    }
    div {
      position: absolute;
      top: calc(100% - 84px);
      left: 22%;
      display: none;
      padding: 24px;
      border: 1px solid #8896ad80;
      border-radius: 50%;
      translate: -50% -50%;
      pointer-events: none;
    }
    .aim {
      left: 78%;
    }
    i {
      display: block;
      padding: 24px;
      border-radius: 50%;
      background: #8896ad60;
    }
    @media (pointer: coarse) {
      div {
        display: block;
      }
    }
  `;

  private get game(): ArcadeGame {
    return this.source.simulation().game as ArcadeGame;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.listening = new AbortController());
    this.inputs.analog = this.read;
    addEventListener('keydown', (event) => this.onKeyDown(event), { signal });
    addEventListener('keyup', ({ code }) => this.hands.release(code), { signal });
    addEventListener('blur', () => this.letGo(), { signal });
    this.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    this.addEventListener('pointerdown', (event) => this.onPointerDown(event), { signal });
    addEventListener('pointermove', (event) => this.onPointerMove(event), { signal });
    addEventListener('pointerup', (event) => this.onPointerUp(event), { signal });
    addEventListener('pointercancel', (event) => this.onPointerUp(event), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.listening.abort();
    if (this.inputs.analog === this.read) this.inputs.analog = undefined;
  }

  private readonly read = (localSeat: number): number => {
    const { steering } = this.inputs;
    const { players } = steering.situation();
    const controls = this.hands.read({
      localSeat,
      player: players.length === 1 ? undefined : players[localSeat],
      keySets: keySets.value,
      pads: padsOf(steering, players[localSeat]),
    });
    const { state, settings, seats } = this.source.simulation();
    const seat = this.source.ownSeats()[localSeat];
    // A latecomer's first inputs are asked for before the game has seen its seat.
    if (!(seat < seats.length)) return 0;
    return this.game.input(controls, statesOnScreen.get(this.source) ?? state, seat, settings);
  };

  private letGo(): void {
    this.hands.reset();
    this.landings = {};
    this.requestUpdate();
  }

  private onKeyDown(event: KeyboardEvent): void {
    // While Command is down, macOS sends no keyup for the other keys.
    if (event.metaKey) this.letGo();
    if (!isForGame(event) || this.inputs.steering.situation().mode === 'paused') return;
    // Or a button that was clicked earlier, and still has the focus, would be pressed again.
    if (isActionKey(event.code)) event.preventDefault();
    this.hands.press(event.code);
  }

  private isStick({ pointerType }: PointerEvent): boolean {
    return pointerType === 'touch' && this.game.touch !== 'pointer';
  }

  private onPointerDown(event: PointerEvent): void {
    const { x, width } = this.getBoundingClientRect();
    const stick = this.isStick(event) && (event.clientX < x + width / 2 ? 'move' : 'aim');
    if (stick) this.landings[stick] = event;
    if (stick !== 'move') this.hands.press('pointer');
    this.onPointerMove(event);
  }

  private onPointerMove(event: PointerEvent): void {
    const stick = this.stickOf(event);
    if (stick) {
      const { clientX, clientY } = this.landings[stick]!;
      this.hands.thumbs[stick] = stickAt(
        (event.clientX - clientX) / STICK_PIXELS,
        (event.clientY - clientY) / STICK_PIXELS,
      );
      this.requestUpdate();
    } else if (!this.isStick(event)) {
      const { canvas } = (this.getRootNode() as ShadowRoot).querySelector('arcade-board')!;
      const { x, y, width } = canvas.getBoundingClientRect();
      const scale = this.game.size(this.source.simulation().settings).width / width;
      this.hands.pointer = { x: (event.clientX - x) * scale, y: (event.clientY - y) * scale };
    }
  }

  private onPointerUp(event: PointerEvent): void {
    const stick = this.stickOf(event);
    if (stick === 'aim' || !this.isStick(event)) this.hands.release('pointer');
    if (stick) this.landings[stick] = this.hands.thumbs[stick] = undefined;
    this.requestUpdate();
  }

  private stickOf({ pointerId }: PointerEvent): 'move' | 'aim' | undefined {
    return STICKS.find((stick) => this.landings[stick]?.pointerId === pointerId);
  }

  override render(): TemplateResult[] {
    if (this.game.touch === 'pointer') return [];
    const corner = this.getBoundingClientRect();
    return STICKS.map((stick) => {
      const landing = this.landings[stick];
      const { x = 0, y = 0 } = this.hands.thumbs[stick] ?? {};
      const centre = landing
        ? `left: ${landing.clientX - corner.x}px; top: ${landing.clientY - corner.y}px`
        : '';
      const knob = `translate: ${x * STICK_PIXELS}px ${y * STICK_PIXELS}px`;
      // As properties, since the page's security policy bars the attribute.
      return html`<div class=${stick} .style=${centre}><i .style=${knob}></i></div>`;
    });
  }
}
