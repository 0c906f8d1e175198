import { count } from '../base/wording.js';
import type { Cell } from '../table/columns.js';
import type { Comparison, RowChange } from '../table/comparison.js';
import { valuesIn } from '../table/rows.js';
import { caveatsOf, showBoth, showKey, titleOf } from '../table/wording.js';
import { address, badge, reportPage, table, tiles } from './design.js';
import { type Content, html } from './html.js';

/** Of each kind of change. More would make a page that no browser opens; the jsonl format has them all. */
export const MOST_CHANGES_SHOWN = 1000;

const LONGEST_CELL = 200;

function cellOf(cell: Cell | undefined): Content {
  const text = valuesIn(cell).join('; ');
  if (/^https?:\/\/\S+$/.test(text)) return address(text);
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text;
}

function changedRows(changes: readonly RowChange[], counted: readonly string[]): Content[][] {
  return changes.flatMap((change) =>
    Object.entries(change.change === 'changed' ? change.fields : {}).map(([name, field], index) => {
      const title = titleOf(change, counted);
      const [old, now] = showBoth(field?.old, field?.new);
      const record = html`${title && html`<b>${title}</b><br>`}${address(showKey(change))}`;
      return [index === 0 && record, html`<code>${name}</code>`, html`<del>${old}</del>`, html`<ins>${now}</ins>`];
    }),
  );
}

/** `shown` holds the first changes of each kind. */
export function changesReport(comparison: Comparison, shown: readonly RowChange[], files: [string, string]): string {
  const { tally, keyNames, countedNames } = comparison;
  const names = [...new Set([...countedNames, ...keyNames])];
  const section = (kind: RowChange['change'], heading: string): Content => {
    const changes = shown.filter(({ change }) => change === kind);
    if (!changes.length) return undefined;
    const more = tally[kind] - changes.length;
    const body =
      kind === 'changed'
        ? table(['Record', 'Field', 'Old', 'New'], changedRows(changes, countedNames))
        : table(
            names,
            changes.map(({ row }) => names.map((name) => cellOf(row[name]))),
          );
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
    body: [figures, caveats, section('changed', 'Changed'), section('added', 'Added'), section('removed', 'Removed')],
  });
}
