import { html } from 'lit';
import { emit } from '../events.ts';
import type { Clip } from '../moments/clip.ts';
import { loaded } from '../notices.ts';

export interface ShareRequest {
  clip: Clip;
  /** Where the link opens the replay. */
  linkFrame: number;
  lanOrigin?: string;
}

export async function openShare(from: Element, request: ShareRequest): Promise<void> {
  if (!(await loaded(import('./share.ts')))) return;
  emit(from, 'open-dialog', {
    title: 'Share',
    body: html`<arcade-share .request=${request}></arcade-share>`,
  });
}
