import { distinct, getOrAdd } from '../../base/collections.js';
import { perNode } from '../derived.js';
import { textOf } from '../text.js';
import { attribute, childElements, closest, type ElementNode, type PageNode } from '../tree.js';
import { classStems } from './names.js';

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
  const written = attribute(cell, name);
  if (written === undefined) return 1;
  const span = Number.parseInt(written, 10);
  return span === 0 && name === 'rowspan' ? Number.POSITIVE_INFINITY : Math.max(span || 1, 1);
}

export const widthOf = (cell: ElementNode): number => Math.min(spanned(cell, 'colspan'), MOST_COLUMNS_SPANNED);

const isBold = (cell: ElementNode): boolean =>
  cell.tag === 'th' ||
  childElements(cell).some((child) => /^(b|strong)$/.test(child.tag) && textOf(child) === textOf(cell));

const gridOf = perNode((table: ElementNode): Grid => {
  const grid: Grid = { columnOf: new Map(), fromAbove: new Map(), headersOf: new Map() };
  let headers: ElementNode[][] | undefined;
  let isInHeader = false;
  for (const section of childElements(table)) {
    let reaching: { cell: ElementNode; lastRow: number }[] = [];
    for (const [rowNumber, row] of childElements(section).entries()) {
      const slots: ElementNode[] = [];
      const place = (cell: ElementNode, column: number): void => {
        const width = widthOf(cell);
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
      const goesOn: boolean = isInHeader && new Set(headers?.[0]).size < cells.length && cells.every(isBold);
      const isHeader: boolean = cells.length > 1 && (!headers || goesOn || cells.every(({ tag }) => tag === 'th'));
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

/** Every column that a cell stands in. One that spans two is the value of both, unless it is the row's name. */
export function columnsSpannedBy(cell: ElementNode): number[] {
  const first = isCell(cell) ? columnOf(cell) : undefined;
  return first === undefined ? [] : Array.from({ length: first ? widthOf(cell) : 1 }, (_, index) => first + index);
}

export function isBelowHeader(row: ElementNode): boolean {
  const table = tableOf(row);
  return table !== undefined && gridOf(table).headersOf.has(row);
}

export const rowOf = (node: PageNode): ElementNode | undefined => closest(node, ({ tag }) => tag === 'tr');

const makeOf = (cell: ElementNode): string =>
  childElements(cell)
    .map((child) => `${child.tag}.${classStems(child)}`)
    .join();

/** What the cells hold in the rows that have several. */
const ordinaryMakes = perNode((section: ElementNode): Set<string> => {
  const rows = childElements(section).map(childElements);
  return new Set(rows.flatMap((cells) => (cells.length > 1 ? cells.map(makeOf) : [])));
});

/** Whether a node says something about its table: it is in a total, or is a subheading's or a notice's row or cell. */
export function isTableNote(node: PageNode): boolean {
  const row = rowOf(node);
  if (!row?.parent) return false;
  if (row.parent.tag === 'tfoot') return true;
  // What stands deeper in a cell that spans may be a whole page, laid out by the table.
  if (row !== node && row !== node.parent) return false;
  const [cell, second] = childElements(row);
  if (!cell || second || spanned(cell, 'colspan') === 1) return false;
  // An item without a picture spreads over the picture's column, and holds what the other items do.
  return childElements(cell).length < 2 || !ordinaryMakes(row.parent).has(makeOf(cell));
}

const headerText = perNode((cell: ElementNode): string => textOf(cell));

function headerCellsOf(cell: ElementNode, column = columnOf(cell) ?? -1): ElementNode[] {
  const table = tableOf(cell.parent);
  const rows = (table && cell.parent && gridOf(table).headersOf.get(cell.parent)) ?? [];
  return rows.map((row) => row[column]).filter((header) => header !== undefined);
}

export function headerCellOf(cell: ElementNode): ElementNode | undefined {
  return headerCellsOf(cell)[0];
}

/** The headers above a cell: its column's own, and then those of the groups that the column is in. */
export function columnHeadersOf(cell: ElementNode): string[] {
  return headerCellsOf(cell).map(headerText);
}

/** The header cells of every column that a cell spans. */
export function spannedHeadersOf(cell: ElementNode): ElementNode[] {
  if (widthOf(cell) === 1) return headerCellsOf(cell);
  return distinct(columnsSpannedBy(cell).flatMap((column) => headerCellsOf(cell, column)));
}

export function columnHeaderOf(cell: ElementNode): string | undefined {
  return columnHeadersOf(cell)[0];
}
