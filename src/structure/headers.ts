import { perNode } from '../page/derived.js';
import { headerIn, isHeaderRow, isNamedHeader } from '../page/meaning/header-rows.js';
import { columnHeadersOf, headerCellOf, isCell } from '../page/meaning/tables.js';
import type { Span } from '../page/span.js';
import { textOf } from '../page/text.js';
import { childElements, closest, type ElementNode, isElement } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { kindClasses } from './kinds.js';
import { recordAround } from './lists.js';

const MOST_NODES_TO_A_HEADER = 300;
const LEAST_CELLS_APART = 3;

const widthOf = (row: ElementNode | undefined): number => (row ? childElements(row).length : 0);

/** Whether a header has no rows of its own, and is made like these. */
function couldHead(header: ElementNode, row: ElementNode): boolean {
  if (header.tag !== row.tag || widthOf(header) !== widthOf(row)) return false;
  if (row.tag !== 'tr')
    return isNamedHeader(header) && kindClasses(header).some((name) => kindClasses(row).includes(name));
  const table = closest(header, ({ tag }) => tag === 'table');
  return isHeaderRow(header) && table !== undefined && textOf(table) === textOf(header);
}

/** A grid that scrolls keeps its header in a box or a table of its own, just before that of its rows. */
const headerApart = perNode((body: ElementNode): ElementNode | undefined => {
  const row = childElements(body).at(-1);
  if (!row || widthOf(row) < LEAST_CELLS_APART) return undefined;
  const before = body.page.nodes.slice(Math.max(0, body.order - MOST_NODES_TO_A_HEADER), body.order);
  return before.filter(isElement).findLast((header) => header.last < body.order && couldHead(header, row));
});

/** A table's first row may be a value of another record, or the top of a layout. */
function isHeaderOf(top: ElementNode, cell: ElementNode, records: readonly Span[]): boolean {
  if (![-1, recordAround(records, cell)].includes(recordAround(records, top))) return false;
  return top.tag === 'th' || isHeaderRow(top.parent ?? top) || widthOf(top.parent) === widthOf(cell.parent);
}

/** The header of the column that a cell of a table or a grid stands in, or nothing. */
export function headerOf(cell: ElementNode, records: readonly Span[]): string {
  const row = cell.parent;
  if (!row?.parent) return '';
  const top = isCell(cell) ? headerCellOf(cell) : undefined;
  if (top && textOf(top, true) && isHeaderOf(top, cell, records))
    return isHidden(cell) ? textOf(top, true) : columnHeadersOf(cell).toReversed().join(' ').trim();
  const header = (isCell(cell) ? undefined : headerIn(row.parent).row) ?? headerApart(row.parent);
  const own = header && childElements(header)[childElements(row).indexOf(cell)];
  return own ? textOf(own) : '';
}
