import { getOrAdd } from '../base/collections.js';
import { perNode } from '../page/derived.js';
import { textOf } from '../page/text.js';
import { attribute, childElements, type ElementNode, type PageNode } from '../page/tree.js';

/** The HTML standard's cap on `colspan`. */
const MOST_COLUMNS_SPANNED = 1000;
const MOST_HEADER_ROWS = 3;

interface Grid {
  columnOf: Map<ElementNode, number>;
  fromAbove: Map<ElementNode, ElementNode[]>;
  /** For each row below the header, the header's rows as the cell of each column, nearest first. */
  headersOf: Map<ElementNode, ElementNode[][]>;
}

export const isCell = (element: ElementNode): boolean => element.tag === 'td' || element.tag === 'th';

function tableOf(row: ElementNode | undefined): ElementNode | undefined {
  const table = row?.tag === 'tr' ? row.parent?.parent : undefined;
  return table?.tag === 'table' ? table : undefined;
}

function spanned(cell: ElementNode, name: string): number {
  const span = Number.parseInt(attribute(cell, name) ?? '1', 10);
  return span === 0 && name === 'rowspan' ? Number.POSITIVE_INFINITY : Math.max(span || 1, 1);
}

const gridOf = perNode((table: ElementNode): Grid => {
  const grid: Grid = { columnOf: new Map(), fromAbove: new Map(), headersOf: new Map() };
  let headers: ElementNode[][] | undefined;
  let isInHeader = false;
  for (const section of childElements(table)) {
    let reaching: { cell: ElementNode; lastRow: number }[] = [];
    for (const [rowNumber, row] of childElements(section).entries()) {
      const slots: ElementNode[] = [];
      const place = (cell: ElementNode, column: number): void => {
        const width = Math.min(spanned(cell, 'colspan'), MOST_COLUMNS_SPANNED);
        for (let i = 0; i < width; i++) slots[column + i] = cell;
      };
      reaching = reaching.filter(({ lastRow }) => lastRow >= rowNumber);
      for (const { cell } of reaching) {
        place(cell, grid.columnOf.get(cell) ?? 0);
        getOrAdd(grid.fromAbove, row, () => []).push(cell);
      }
      const cells = childElements(row).filter(isCell);
      let column = 0;
      for (const cell of cells) {
        while (slots[column]) column++;
        grid.columnOf.set(cell, column);
        place(cell, column);
        const height = spanned(cell, 'rowspan');
        if (height > 1) reaching.push({ cell, lastRow: rowNumber + height - 1 });
      }
      // Without header cells, the first row of several cells is taken for the header.
      const isHeader = cells.length > 1 && (!headers || cells.every(({ tag }) => tag === 'th'));
      if (isHeader) headers = [slots, ...(isInHeader ? (headers?.slice(0, MOST_HEADER_ROWS - 1) ?? []) : [])];
      else if (headers) grid.headersOf.set(row, headers);
      isInHeader = isHeader;
    }
  }
  return grid;
});

export function cellsFromAbove(row: ElementNode): readonly ElementNode[] {
  const table = tableOf(row);
  return (table && gridOf(table).fromAbove.get(row)) ?? [];
}

/** The cell's column as a person sees it, from 0, counting the cells that span. */
export function columnOf(cell: ElementNode): number | undefined {
  const table = tableOf(cell.parent);
  return table && gridOf(table).columnOf.get(cell);
}

export function isBelowHeader(row: ElementNode): boolean {
  const table = tableOf(row);
  return table !== undefined && gridOf(table).headersOf.has(row);
}

/** Whether a row, or a cell of one, says something about its table: a total, a subheading, or "No results". */
export function isTableNote(node: PageNode): boolean {
  const row = !node.isText && isCell(node) ? node.parent : node;
  if (!row || row.isText || row.tag !== 'tr') return false;
  if (row.parent?.tag === 'tfoot') return true;
  const [cell, second] = childElements(row);
  return cell !== undefined && !second && spanned(cell, 'colspan') > 1;
}

const headerText = perNode((cell: ElementNode): string => textOf(cell));

function headerCellsOf(cell: ElementNode): ElementNode[] {
  const table = tableOf(cell.parent);
  const rows = (table && cell.parent && gridOf(table).headersOf.get(cell.parent)) ?? [];
  const column = columnOf(cell) ?? -1;
  return rows.map((row) => row[column]).filter((header) => header !== undefined);
}

export function headerCellOf(cell: ElementNode): ElementNode | undefined {
  return headerCellsOf(cell)[0];
}

/** The headers above a cell: its column's own, and then those of the groups that the column is in. */
export function columnHeadersOf(cell: ElementNode): string[] {
  return headerCellsOf(cell).map(headerText);
}

export function columnHeaderOf(cell: ElementNode): string | undefined {
  return columnHeadersOf(cell)[0];
}
