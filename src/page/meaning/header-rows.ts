import { keywordsOf } from '../../text/words.js';
import { perNode } from '../derived.js';
import { tagSet } from '../tags.js';
import { textOf } from '../text.js';
import { isBlank } from '../text-kinds.js';
import {
  attribute,
  childElements,
  classesOf,
  type ElementNode,
  type PageNode,
  siblingElement,
  type TextNode,
} from '../tree.js';
import { isSetAsLabel } from './labels.js';
import { MOST_NODES_HELD, nodesHeldBy } from './neighbours.js';
import { isBelowHeader } from './tables.js';

const HEADER_WORDS = tagSet('head header heading thead');
const ROWS_COMPARED = 3;

/** `table-header` names one, and `has-header` only holds one. */
export function isNamedHeader(row: ElementNode): boolean {
  return classesOf(row).some(
    (name) => !/^(has|with|no)[-_A-Z]/.test(name) && keywordsOf(name).some((word) => HEADER_WORDS.has(word)),
  );
}

function isSetAsHeader(row: ElementNode): boolean {
  const cells = childElements(row);
  if (isNamedHeader(row) || cells.some((cell) => attribute(cell, 'role') === 'columnheader')) return true;
  const texts = nodesHeldBy(row).filter((inner): inner is TextNode => inner.isText && !isBlank(inner));
  return texts.length > 1 && texts.every(isSetAsLabel);
}

const hasDigits = (row: ElementNode): boolean => row.last - row.order > MOST_NODES_HELD || /\d/.test(textOf(row));

/** Whether a first row names the columns: it alone is set as a header, or it lacks the numbers of the next rows. */
function headsItsLike(row: ElementNode): boolean {
  const width = childElements(row).length;
  if (width < 2) return false;
  const below: ElementNode[] = [];
  for (let next = siblingElement(row, 1); next?.tag === row.tag; next = siblingElement(next, 1)) {
    if (below.push(next) === ROWS_COMPARED) break;
  }
  const rows = below.filter((other) => childElements(other).length * 2 > width);
  if (!rows.length) return false;
  if (isSetAsHeader(row)) return !rows.every(isSetAsHeader);
  return row.tag === 'tr' && rows.length > 1 && rows.every(hasDigits) && !hasDigits(row);
}

/** The child that names the columns of its siblings, with its text. */
export const headerIn = perNode((parent: ElementNode): { row?: ElementNode; text?: string } => {
  const isFirst = (row: ElementNode): boolean =>
    row.tag === 'tr' ? !isBelowHeader(row) : siblingElement(row, -1)?.tag !== row.tag;
  const row = childElements(parent)
    .slice(0, ROWS_COMPARED)
    .find((child) => isFirst(child) && headsItsLike(child));
  return row ? { row, text: textOf(row) } : {};
});

/** Whether a row of a table or a grid names the columns, at the top or again further down. */
export function isHeaderRow(node: PageNode): boolean {
  if (node.isText || !node.parent) return false;
  if (node.tag === 'tr') {
    const cells = childElements(node);
    if (node.parent.tag === 'thead' || (cells.length > 1 && cells.every(({ tag }) => tag === 'th'))) return true;
  }
  return node === headerIn(node.parent).row || repeatsHeader(node);
}

/** A long table shows its header again every so many rows. */
export function repeatsHeader(node: PageNode): boolean {
  const { row, text } = node.parent && node.index > 1 ? headerIn(node.parent) : {};
  return row !== undefined && node !== row && node.last - node.order === row.last - row.order && textOf(node) === text;
}
