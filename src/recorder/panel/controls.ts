import { type Content, type Html, html } from '../../report/html.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { colourOf } from '../view/outlines.js';
import type { Preview } from '../view/preview.js';

/** A button that gives the command `name`. */
export function button(label: Content, name: string, value = '', attributes?: Content): Html {
  return html`<button data-do="${name}" data-value="${value}" ${attributes}>${label}</button>`;
}

export function options(choices: readonly (readonly [value: string, label: string])[], chosen: string): Html[] {
  return choices.map(
    ([value, label]) => html`<option value="${value}" ${value === chosen && 'selected'}>${label}</option>`,
  );
}

export function swatchOf(preview: Preview, pattern: Pattern): Html {
  return html`<span class="swatch ${pattern.isRecord && 'record'}" style="--colour: ${colourOf(preview, pattern)}"></span>`;
}
