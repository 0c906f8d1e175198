import { count, shorten } from '../../base/wording.js';
import { type Content, type Html, html } from '../../report/html.js';
import { type Data, dataOf } from '../../wrapper/data.js';
import type { Pattern } from '../../wrapper/patterns.js';
import type { Preview } from '../view/preview.js';
import { button, swatchOf } from './controls.js';

const MOST_ROWS = 100;
const LONGEST_CELL = 300;

function wordsOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsOf).join(', ');
  return typeof value === 'object'
    ? Object.values(value ?? {})
        .map(wordsOf)
        .join(' ')
        .trim()
    : String(value);
}

function cell(value: unknown): Html {
  const text = shorten(wordsOf(value), LONGEST_CELL);
  // The start of an address is the same in every row.
  return text
    ? html`<td title="${text}">${text.replace(/^https?:\/\/[^/]+(?=\/.)/, '…')}</td>`
    : html`<td class="muted">–</td>`;
}

function listView(preview: Preview, pattern: Pattern, items: readonly unknown[]): Html {
  const columns = pattern.isRecord ? pattern.children : [pattern];
  const rows = items.slice(0, MOST_ROWS).map((item, index) => {
    const cells = columns.map(({ name }) => cell(pattern.isRecord ? (item as Data)[name] : item));
    return html`<tr data-do="show" data-value="${pattern.path} ${index}"><td class="index">${index + 1}</td>${cells}</tr>`;
  });
  const heads = columns.map((column) => html`<th>${swatchOf(preview, column)}${column.name}</th>`);
  const rest = items.length - rows.length;
  const save = button('Save as CSV', 'csv', pattern.name, html`class="quiet" aria-label="Save ${pattern.name} as CSV"`);
  return html`<div class="caption"><span>${pattern.name} · ${count(items.length, 'row')}</span>${save}</div>
    <table aria-label="${pattern.name}"><thead><tr><th class="index"></th>${heads}</tr></thead><tbody>${rows}</tbody></table>
    ${rest > 0 && html`<p class="muted">and ${count(rest, 'more row')}</p>`}`;
}

/** The data of the open page, as `extract` would give it: single values first, then a table for each list. */
export function dataView(preview: Preview): Content {
  const { data, warnings } = dataOf(preview.matches, preview.revision);
  const patterns = preview.matches.map(({ pattern }) => pattern);
  if (!patterns.length)
    return html`<p class="empty">Your data appears here as you mark it.<br>Each mark is saved at once.</p>`;
  const singles = patterns
    .filter(({ many }) => !many)
    .map((pattern) => html`<tr><th>${swatchOf(preview, pattern)}${pattern.name}</th>${cell(data[pattern.name])}</tr>`);
  return [
    warnings.slice(0, 1).map(({ pattern, message }) => html`<p class="fault">${pattern}: ${message}</p>`),
    singles.length > 0 && html`<table class="singles"><tbody>${singles}</tbody></table>`,
    patterns.filter(({ many }) => many).map((pattern) => listView(preview, pattern, data[pattern.name] as unknown[])),
  ];
}
