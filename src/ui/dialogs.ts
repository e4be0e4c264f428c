import { html, type TemplateResult } from 'lit';
import { emit } from './events.ts';
import { iconButton } from './icons.ts';
import { loaded } from './notices.ts';

export interface Dialog {
  title: string;
  body: TemplateResult;
}

/** Each is fetched when it is first opened. */
const DIALOGS = {
  replays: {
    title: 'Replays',
    load: () => import('./viewer/recent.ts'),
    body: html`<arcade-recent></arcade-recent>`,
  },
  scores: {
    title: 'High scores',
    load: () => import('./scores/high-scores.ts'),
    body: html`<arcade-high-scores></arcade-high-scores>`,
  },
  daily: {
    title: 'Daily game',
    load: () => import('./daily/daily.ts'),
    body: html`<arcade-daily></arcade-daily>`,
  },
  controls: {
    title: 'Controls',
    load: () => import('./input/controls.ts'),
    body: html`<arcade-controls></arcade-controls>`,
  },
  connection: {
    title: 'Your connection',
    load: () => import('./home/connection-test.ts'),
    body: html`<arcade-connection-test></arcade-connection-test>`,
  },
};

export type DialogName = keyof typeof DIALOGS;

export async function openDialog(from: Element, name: DialogName): Promise<void> {
  if (await loaded<unknown>(DIALOGS[name].load())) emit(from, 'open-dialog', DIALOGS[name]);
}

function closeDialog({ target }: Event): void {
  (target as Element).closest('dialog')!.close();
}

export function renderDialog({ title, body }: Dialog, onClose: () => void): TemplateResult {
  return html`<dialog aria-label=${title} @close=${onClose}>
    <div class="stack">
      <div class="row">
        <h2 class="grow">${title}</h2>
        ${iconButton('close', 'Close', closeDialog)}
      </div>
      ${body}
    </div>
  </dialog>`;
}

/** `leaving` is such as "Leave the match", and `cost` says what would be lost. Staying is the default. */
export function confirmLeaving(leaving: string, cost: string, leave: () => void): Dialog {
  const confirm = (event: Event): void => {
    closeDialog(event);
    leave();
  };
  return {
    title: `${leaving}?`,
    body: html`<p>${cost}</p>
      <div class="row">
        <button class="primary grow" autofocus @click=${closeDialog}>Stay</button>
        <button class="grow" @click=${confirm}>${leaving}</button>
      </div>`,
  };
}
