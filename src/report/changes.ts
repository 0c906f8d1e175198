import { count, shorten } from '../base/wording.js';
import type { Cell } from '../table/columns.js';
import type { Comparison, RowChange } from '../table/comparison.js';
import { valuesIn } from '../table/rows.js';
import { caveatsOf, showBoth, showKey, titleOf } from '../table/wording.js';
import { address, badge, reportPage, table, tiles } from './design.js';
import { type Content, html } from './html.js';

/** Of each kind of change. More would make a page that no browser opens; the jsonl format has them all. */
export const MOST_CHANGES_SHOWN = 1000;

const LONGEST_CELL = 200;
const GROWTH = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'always', maximumSignificantDigits: 2 });

const STYLE = html`<style>
.changes td:first-child { width: 34%; overflow-wrap: anywhere; }
.changes .fields { display: flex; flex-wrap: wrap; gap: .15rem 1.5rem; }
.changes .changed { flex-direction: column; }
</style>`;

function cellOf(cell: Cell | undefined): Content {
  const text = valuesIn(cell).join('; ');
  return /^https?:\/\/\S+$/.test(text) ? address(text) : shorten(text, LONGEST_CELL);
}

function differenceOf(old: Cell | undefined, now: Cell | undefined): Content {
  const [before, after] = showBoth(old, now);
  const values = html`<del>${before}</del> → <ins>${after}</ins>`;
  if (typeof old !== 'number' || typeof now !== 'number' || old <= 0) return values;
  return html`${values} <span class="muted">(${GROWTH.format(now / old - 1)})</span>`;
}

/** The record, and beside it what changed or what it holds. That wraps, where a column for each field would not fit. */
function rowOf(change: RowChange, counted: readonly string[], keyNames: readonly string[], pattern: string): Content[] {
  const { row, key } = change;
  const title = titleOf(change, counted);
  const isNews = (name: string): boolean =>
    !keyNames.includes(name) && row[name] !== title && row[name] !== null && valuesIn(row[name]).length > 0;
  const fields: [string, Content][] =
    change.change === 'changed'
      ? Object.entries(change.fields).map(([name, field]) => [name, differenceOf(field?.old, field?.new)])
      : counted.filter(isNews).map((name) => [name, cellOf(row[name])]);
  const short = (name: string): string => (name.startsWith(`${pattern}.`) ? name.slice(pattern.length + 1) : name);
  const shown = fields.map(([name, value]) => html`<span><span class="muted">${short(name)}</span> ${value}</span>`);
  return [
    html`${title && html`<b>${title}</b><br>`}${typeof key === 'string' ? address(key) : showKey(change)}`,
    html`<div class="fields ${change.change}">${shown}</div>`,
  ];
}

/** `shown` holds the first changes of each kind. */
export function changesReport(comparison: Comparison, shown: readonly RowChange[], files: [string, string]): string {
  const { tally, keyNames, countedNames } = comparison;
  const section = (kind: RowChange['change'], heading: string): Content => {
    const changes = shown.filter(({ change }) => change === kind);
    if (!changes.length) return undefined;
    const more = tally[kind] - changes.length;
    const rows = changes.map((change) => rowOf(change, countedNames, keyNames, comparison.after.pattern));
    const body = html`<div class="changes">${table(['Record', kind === 'changed' ? 'Changes' : 'Fields'], rows)}</div>`;
    const rest = html`<p class="muted">${count(more, 'more record')} not shown. <code>--format jsonl</code> lists all.</p>`;
    return html`<h2>${heading}</h2>${body}${more > 0 && rest}`;
  };
  const caveats = caveatsOf(comparison).map(
    ({ code, message, next }) => html`<p>${badge(code, 'warn')} ${message} ${next}</p>`,
  );
  const total = tally.added + tally.removed + tally.changed;
  const figures = tiles([
    { label: 'Changed', value: tally.changed, tone: tally.changed ? 'warn' : undefined },
    { label: 'Added', value: tally.added, tone: tally.added ? 'good' : undefined },
    comparison.gaps.after.length
      ? { label: 'Not seen', value: tally.unseen, note: 'The run is incomplete' }
      : { label: 'Removed', value: tally.removed, tone: tally.removed ? 'bad' : undefined },
    { label: 'Unchanged', value: tally.unchanged },
  ]);
  const [old, now, key] = [...files, keyNames.join(', ')].map((name) => html`<code>${name}</code>`);
  return reportPage({
    title: total ? count(total, 'change') : 'No changes',
    summary: html`From ${old} to ${now}, by ${key}`,
    body: [
      STYLE,
      figures,
      caveats,
      section('changed', 'Changed'),
      section('added', 'Added'),
      section('removed', 'Removed'),
    ],
  });
}
