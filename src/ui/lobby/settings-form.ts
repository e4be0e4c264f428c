import { css, html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { SettingSpec, SettingValue } from '../../lockstep/game.ts';
import { RoomElement, valueOf } from '../room-element.ts';
import { sharedStyles } from '../styles.ts';

/** A form for any game's settings. Only the leader can change them. */
@customElement('arcade-settings')
export class SettingsForm extends RoomElement {
  @state() private showsAll = false;

  static override styles = [
    sharedStyles,
    css`
      .stack {
        gap: 8px;
      }
      label {
        display: flex;
        gap: 12px;
        align-items: center;
        min-height: 40px;
        line-height: 1.25;
      }
      [type='number'],
      select {
        width: 96px;
      }
      :disabled {
        opacity: 1;
        border-color: var(--line);
        background: none;
      }
    `,
  ];

  private change(settings: Record<string, unknown>): void {
    this.send({ kind: 'change-settings', settings });
  }

  private onNumber(name: string, box: HTMLInputElement): void {
    this.change({ [name]: box.value === '' ? '' : Number(box.value) });
    // A value that the room refuses must not stay on show. One that it takes comes back with the next view.
    box.value = String(this.room.settings[name]);
  }

  private renderControl(name: string, spec: SettingSpec, value: SettingValue): TemplateResult {
    const locked = !this.isLeader;
    switch (spec.kind) {
      case 'integer':
        return html`<input
          type="number"
          name=${name}
          min=${spec.min}
          max=${spec.max}
          ?disabled=${locked}
          .value=${String(value)}
          @change=${({ target }: Event) => this.onNumber(name, target as HTMLInputElement)}
        />`;
      case 'choice':
        return html`<select
          name=${name}
          ?disabled=${locked}
          @change=${(event: Event) => this.change({ [name]: valueOf(event) })}
        >
          ${spec.choices.map((choice) => html`<option .selected=${choice === value}>${choice}</option>`)}
        </select>`;
      case 'flag':
        return html`<input
          type="checkbox"
          name=${name}
          ?disabled=${locked}
          .checked=${value}
          @change=${() => this.change({ [name]: !value })}
        />`;
    }
  }

  override render(): unknown {
    const { game, settings } = this.room;
    const specs = Object.entries(game.settingSpecs).filter(([name]) => name !== 'seats');
    const defaults = Object.fromEntries(specs.map(([name, spec]) => [name, spec.default]));
    const fields = specs.map(([name, spec]) => {
      const unit = 'unit' in spec ? html`<small class="muted">${spec.unit}</small>` : '';
      return html`<label ?hidden=${spec.advanced && !this.showsAll}>
        <span class="grow">${spec.label} ${unit}</span>${this.renderControl(name, spec, settings[name])}
      </label>`;
    });
    return keyed(
      game,
      html`<div class="stack">
        ${fields}
        <div class="row">
          <button
            ?hidden=${!specs.some(([, spec]) => spec.advanced)}
            aria-expanded=${this.showsAll}
            @click=${() => (this.showsAll = !this.showsAll)}
          >
            ${this.showsAll ? 'Fewer' : 'More'} settings
          </button>
          <button
            ?hidden=${!this.isLeader || specs.every(([name]) => settings[name] === defaults[name])}
            @click=${() => this.change(defaults)}
          >
            Reset
          </button>
        </div>
      </div>`,
    );
  }
}
