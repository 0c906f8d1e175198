import { at } from '../../../base/collections.js';
import type { Span } from '../../../page/span.js';
import { textOfRun } from '../../../page/text.js';
import { closest } from '../../../page/tree.js';
import type { Column } from '../../../structure/columns.js';
import { startsWithPhrase } from '../../../text/phrases.js';
import { amountIn } from '../measures.js';
import { titleAmong } from './column-names.js';
import { fillOf, ownColumnsOf } from './columns.js';

/** An advert, a subheading or a "More results" link has few of the columns that most records have. */
function withUsualColumns(records: readonly Span[]): readonly Span[] {
  const filled = ownColumnsOf(records).filter((column) => column.kind !== 'list' && fillOf(column) > 0.6);
  const outer = filled.filter(({ list }) => !list);
  // A stray with many rows makes the one row of each record look like a list.
  const usual = outer.length ? outer : filled;
  const title = titleAmong(usual);
  const own = records.filter(({ first, last }, index) => {
    const has = (column: Column | undefined): boolean => Boolean(column?.cells[index]?.length);
    const share = usual.filter(has).length / (usual.length || 1);
    const leadsOn = (): boolean => startsWithPhrase(textOfRun(first, last), 'more', 'next', 'previous');
    return share <= 0.5 && leadsOn() ? false : has(title) || share >= 0.5;
  });
  return own.length > 1 && own.length < records.length ? own : records;
}

/** No markup tells the header of a table in `<pre>` from its rows, but it has none of their figures. */
function withoutTypedHeader(records: readonly Span[]): readonly Span[] {
  const hasFigures = (record: Span): boolean => amountIn(record, 'figures') > 0;
  const start = closest(at(records, 0).first, ({ tag }) => tag === 'pre') ? records.findIndex(hasFigures) : 0;
  const rows = records.slice(start);
  return start > 0 && rows.length > 2 * start && rows.every(hasFigures) ? rows : records;
}

/** The records of a list, without what only stands among them. */
export const withoutStrays = (records: readonly Span[]): readonly Span[] =>
  withUsualColumns(withoutTypedHeader(records));
