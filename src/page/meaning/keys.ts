import { at } from '../../base/collections.js';
import { collapseSpaces } from '../../text/spaces.js';
import { isInside, type Span, spanOf } from '../span.js';
import { textOf } from '../text.js';
import {
  childElements,
  closest,
  commonAncestor,
  contains,
  type ElementNode,
  type PageNode,
  siblingElement,
} from '../tree.js';
import { asLabel, isKey, LONGEST_LABEL } from './labels.js';
import { classStems } from './names.js';
import { neighbourText } from './neighbours.js';
import { columnHeaderOf, columnOf, headerCellOf, isCell } from './tables.js';

// The texts that say which thing a candidate is. A filter rejects one whose label is not that of its examples.

/** A label with a number in it is, as a rule, data. */
const PLAIN_LABEL = /^[^#]+$/;

interface Pair {
  element: ElementNode;
  label: string;
  written: string;
}

/** The element that holds a node and one short text on the given side of it, and no other words. */
function pairOf(node: PageNode, scope: Span, side: 1 | -1): Pair | undefined {
  const text = neighbourText(node, scope, side);
  if (!text || text.data.trim().length > LONGEST_LABEL) return undefined;
  const element = commonAncestor(node, text);
  const holdsMore =
    neighbourText(text, spanOf(element), side) ?? neighbourText(node, spanOf(element), side > 0 ? -1 : 1);
  return holdsMore ? undefined : { element, label: asLabel(text.data), written: collapseSpaces(text.data) };
}

/** The rows of one list have the same tags and classes at their start, where the label stands. */
function isLikeRow(row: ElementNode, other: ElementNode | undefined): other is ElementNode {
  const startOf = (element: ElementNode): string => {
    const [first] = childElements(element);
    return [element.tag, element.children.length, first?.tag, first && classStems(first)].join();
  };
  return other !== undefined && startOf(row) === startOf(other);
}

/** A row in a list of facts, whose label needs no colon. */
interface Fact extends Pair {
  /** The first row, or one of only two, may be meant by its place: the latest post, or the away team's score. */
  mayBeData: boolean;
}

export function factOf(node: PageNode, scope: Span): Fact | undefined {
  const pair = pairOf(node, scope, -1);
  if (!pair || !PLAIN_LABEL.test(pair.label) || pair.element === scope.first || !isInside(scope, pair.element))
    return undefined;
  const beside = (row: ElementNode, side: 1 | -1): ElementNode | undefined => {
    const other = siblingElement(row, side);
    return isLikeRow(row, other) ? other : undefined;
  };
  const [before, after] = [beside(pair.element, -1), beside(pair.element, 1)];
  if (!before && !after) return undefined;
  return { ...pair, mayBeData: !before || !(after ?? beside(before, -1)) };
}

/** For an attribute the element's own text, and else the key right before the node. */
export function keyOf(node: PageNode, scope: Span, target: { attribute?: string | undefined }): string | undefined {
  if (target.attribute !== undefined) return asLabel(textOf(node)) || undefined;
  const text = neighbourText(node, scope, -1);
  return text && isKey(text) ? asLabel(text.data) : undefined;
}

/**
 * What the page calls a value, as it is written: the key right before it, its column's header, or the label of its row
 * in a list of facts.
 */
export function labelOf(node: PageNode, scope: Span = spanOf(node.page.root)): string | undefined {
  const [cell, fact] = [cellOf(node, scope), factOf(node, scope)];
  return keyBefore(node, scope) ?? (cell && columnHeaderOf(cell)) ?? (fact?.mayBeData ? undefined : fact?.written);
}

/** The key that stands right before a value, as it is written: a term, a row's header, or a text closed by a colon. */
export function keyBefore(node: PageNode, scope: Span = spanOf(node.page.root)): string | undefined {
  const text = neighbourText(node, scope, -1);
  if (!text || !isKey(text)) return undefined;
  const header = closest(text, ({ tag }) => tag === 'th');
  // A header names the cell beside it only if that is its row's one value.
  const isShared =
    header && (!header.parent || !contains(header.parent, node) || childElements(header.parent).length > 2);
  return isShared ? undefined : collapseSpaces(text.data);
}

/** Whether a candidate has a label, and another than the examples. `asLabel` leaves `countrie` of "Countries". */
export function differs(label: string | undefined, usual: string): boolean {
  return label !== undefined && label.replace(/ie$/, 'y') !== usual.replace(/ie$/, 'y');
}

/** The text that follows a value in an element of their own, as "Followers" follows its number. */
export function captionOf(node: PageNode, scope: Span): string | undefined {
  return pairOf(node, scope, 1)?.label;
}

function cellOf(node: PageNode, scope: Span): ElementNode | undefined {
  const cell = closest(node, (element) => isCell(element) || !isInside(scope, element));
  return cell && isCell(cell) ? cell : undefined;
}

/** The first cell of the node's row, where other cells stand between. It names a row of figures. */
export function rowLabelOf(node: PageNode, scope: Span): string | undefined {
  const cell = cellOf(node, scope);
  const row = cell?.parent;
  if (!row || row.order <= scope.first.order || (columnOf(cell) ?? 0) < 2 || !headerOf(cell, scope)) return undefined;
  const label = asLabel(textOf(at(childElements(row), 0)));
  return label.length <= LONGEST_LABEL && PLAIN_LABEL.test(label) ? label : undefined;
}

/** The `<th>` above the cell that holds the node, or above a row's first cell. */
export function headerOf(node: PageNode, scope: Span): ElementNode | undefined {
  const inner = node.isText || node.tag !== 'tr' ? node : (node.children.find(({ tag }) => tag === 'td') ?? node);
  const cell = cellOf(inner, scope);
  const header = cell && headerCellOf(cell);
  return header?.tag === 'th' && header.parent?.children.every(({ tag }) => tag !== 'td') ? header : undefined;
}

/** A caption may gain a word and still name the same thing, as "customer reviews" does. */
export function isOtherCaption(found: string | undefined, wanted: string): boolean {
  return differs(found, wanted) && (found ?? '').split(' ').every((word) => differs(word, wanted));
}
