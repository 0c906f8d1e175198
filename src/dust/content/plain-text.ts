import { columnOf, isCell } from '../../page/meaning/tables.js';
import { tagSet } from '../../page/tags.js';
import { attribute, closest, type ElementNode } from '../../page/tree.js';
import { isDataTable } from '../../page/write/data-table.js';
import { itemLabel, numberOfItem } from '../../page/write/list-numbers.js';
import { separatorAfter } from '../../page/write/markdown-tree.js';
import type { Block } from './blocks.js';

const LINE_TAGS = tagSet('dd dt li');
const MOST_INDENTS = 8;

/** The cell of a table of data that an element stands in. */
export function cellAround(element: ElementNode): ElementNode | undefined {
  const cell = closest(element, isCell);
  const table = cell?.parent?.parent?.parent;
  return table?.tag === 'table' && isDataTable(table) ? cell : undefined;
}

/** Cards and comments stand in ordered lists too, in boxes of their own and without a number. */
function itemOf(element: ElementNode): ElementNode | undefined {
  const item = element.tag === 'p' ? element.parent : element;
  return item?.tag === 'li' ? item : undefined;
}

function indentOf(item: ElementNode): string {
  let indent = '';
  const isList = (outer: ElementNode | undefined): boolean => outer?.tag === 'ul' || outer?.tag === 'ol';
  for (let outer = item.parent?.parent; isList(outer) || outer?.tag === 'li'; outer = outer?.parent)
    if (isList(outer) && indent.length < 2 * MOST_INDENTS) indent += '  ';
  return indent;
}

function labelOf(item: ElementNode): string {
  const number = numberOfItem(item);
  return number === undefined ? '' : `${itemLabel(number, item.parent && attribute(item.parent, 'type'))} `;
}

interface Placed extends Pick<Block, 'element' | 'text'> {
  cell: ElementNode | undefined;
}

function separator(before: Placed | undefined, { element, cell }: Placed): string {
  const column = cell ? (columnOf(cell) ?? 0) : 0;
  if (!before) return '\t'.repeat(column);
  if (cell && before.cell) {
    if (cell === before.cell) return separatorAfter(before.text);
    if (cell.parent === before.cell.parent) return '\t'.repeat(Math.max(1, column - (columnOf(before.cell) ?? 0)));
  }
  const isNextLine = cell
    ? cell.parent?.parent?.parent === before.cell?.parent?.parent?.parent
    : before.element !== element && LINE_TAGS.has(before.element.tag) && LINE_TAGS.has(element.tag);
  return (isNextLine ? '\n' : '\n\n') + '\t'.repeat(column);
}

/** An empty line between paragraphs, a line for each item and row, and a tab for each column. */
export function plainText(blocks: readonly Block[]): string {
  const begun = new Set<ElementNode>();
  let before: Placed | undefined;
  let written = '';
  for (const block of blocks) {
    const placed = { element: block.element, text: block.text, cell: cellAround(block.element) };
    const item = itemOf(block.element);
    written += separator(before, placed);
    if (item && !begun.has(item)) written += (placed.cell ? '' : indentOf(item)) + labelOf(item);
    if (item) begun.add(item);
    written += placed.cell ? block.text.replace(/(.?)\n+/g, (_, end) => end + separatorAfter(end)) : block.text;
    before = placed;
  }
  return written;
}
