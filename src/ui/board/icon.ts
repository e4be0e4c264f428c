import { html, type TemplateResult } from 'lit';
import { SHAPES, type Mark } from './palette.ts';

/** A colour with its shape, as high as the text around it. */
export function markIcon({ name, fill, shape }: Mark): TemplateResult {
  return html`<svg viewBox="-11 -11 22 22" width="1em" height="1em" role="img" aria-label=${name}>
    <path d=${SHAPES[shape]} fill=${fill} />
  </svg>`;
}
