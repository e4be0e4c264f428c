import { html, type ReactiveController, type TemplateResult } from 'lit';

/** A button that asks for one file. */
export function filePicker(label: string, accept: string, onFile: (file: File) => void): TemplateResult {
  const browse = ({ currentTarget }: Event): void =>
    ((currentTarget as Element).nextElementSibling as HTMLElement).click();
  const take = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) onFile(input.files[0]);
    // Or choosing the same file again, perhaps mended, would not count as a change.
    input.value = '';
  };
  return html`<button @click=${browse}>${label}</button>
    <input type="file" hidden aria-label=${label} accept=${accept} @change=${take} />`;
}

/** Takes a file that is dropped anywhere on the window, for as long as its host is on the page. */
export function fileDrop(onFile: (file: File) => void): ReactiveController {
  const listener = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop' && event.dataTransfer.files[0]) onFile(event.dataTransfer.files[0]);
  };
  const types = ['dragover', 'drop'] as const;
  return {
    hostConnected: () => types.forEach((type) => addEventListener(type, listener)),
    hostDisconnected: () => types.forEach((type) => removeEventListener(type, listener)),
  };
}
