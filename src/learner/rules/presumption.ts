import { at, jaccard, memoised } from '../../base/collections.js';
import { positionOf } from '../../filter/features/positions.js';
import { isSetAsLabel } from '../../page/meaning/labels.js';
import { nodesHeldBy } from '../../page/meaning/neighbours.js';
import { isBelowHeader } from '../../page/meaning/tables.js';
import { isBlank, type Span } from '../../page/span.js';
import { tagSet } from '../../page/tags.js';
import { textOf } from '../../page/text.js';
import {
  attribute,
  childElements,
  classesOf,
  elementOf,
  type PageNode,
  siblingElement,
  type TextNode,
} from '../../page/tree.js';
import { columnNumber, kindClasses, kindOf } from '../../structure/kinds.js';
import { keywordsOf } from '../../text/words.js';

// Each function compares one node with the marked nodes at its level, by one kind of evidence.

/** What an unmarked candidate is taken for, in a list that is marked in part. */
export type Presumption = 'instance' | 'unknown' | 'other';

/** Records that share less of their inner structure than this are something else; up to twice this, unknown. */
const LEAST_INNER_LIKENESS = 0.2;

export function weakest(...presumptions: Presumption[]): Presumption {
  if (presumptions.includes('other')) return 'other';
  return presumptions.includes('unknown') ? 'unknown' : 'instance';
}

export function byClasses(node: PageNode, marked: readonly PageNode[]): Presumption {
  const own = kindClasses(node);
  const lists = marked.map(kindClasses);
  if (lists.some((list) => list.join() === own.join())) return 'instance';
  const shared = at(lists, 0).filter((name) => lists.every((list) => list.includes(name)));
  if (!shared.length) return 'unknown';
  const kept = shared.filter((name) => own.includes(name)).length;
  if (!kept) return 'other';
  return kept * 2 < shared.length ? 'unknown' : 'instance';
}

const innerKinds = memoised((node: PageNode) => new Set(nodesHeldBy(node).map(kindOf)));
const cellCount = (row: PageNode): number => childElements(elementOf(row)).length;

export function byContent(node: PageNode, marked: readonly PageNode[]): Presumption {
  if (node.tag === 'tr' && marked.every((row) => cellCount(node) * 2 <= cellCount(row))) return 'other';
  const likeness = Math.max(...marked.map((other) => jaccard(innerKinds(node), innerKinds(other))));
  if (likeness < LEAST_INNER_LIKENESS) return 'other';
  return likeness < LEAST_INNER_LIKENESS * 2 ? 'unknown' : 'instance';
}

/** Inside an item, a position that all marks share counts, the more so where nothing else names the node. */
export function byPosition(node: PageNode, marked: readonly PageNode[], scope: Span): Presumption {
  const positions = new Set(marked.map((other) => positionOf(other, scope)));
  if (positions.size !== 1 || positions.has(positionOf(node, scope))) return 'instance';
  return kindClasses(node).length || node.tag === 'li' ? 'unknown' : 'other';
}

export function isInOtherColumn(node: PageNode, marked: readonly PageNode[]): boolean {
  return marked.every((other) => columnNumber(other) !== columnNumber(node));
}

const hasDigits = (node: PageNode): boolean => /\d/.test(textOf(node));

const HEADER_WORDS = tagSet('head header heading thead');

/** `table-header` names one, and `has-header` only holds one. */
function namesHeader(name: string): boolean {
  return !/^(has|with|no)[-_A-Z]/.test(name) && keywordsOf(name).some((word) => HEADER_WORDS.has(word));
}

function isSetAsHeader(node: PageNode): boolean {
  const element = elementOf(node);
  const cells = childElements(element);
  if (classesOf(element).some(namesHeader)) return true;
  if (cells.some((cell) => attribute(cell, 'role') === 'columnheader')) return true;
  const texts = nodesHeldBy(node).filter((inner): inner is TextNode => inner.isText && !isBlank(inner));
  return texts.length > 1 && texts.every(isSetAsLabel);
}

/** A first row that names the columns: it is set as a header, or lacks the numbers of the marked rows. */
export function isHeaderRow(node: PageNode, marked: readonly PageNode[]): boolean {
  if (node.isText) return false;
  const isFirst = siblingElement(node, -1)?.tag !== node.tag;
  if (isFirst && isSetAsHeader(node) && !marked.some(isSetAsHeader)) return true;
  return (
    node.tag === 'tr' &&
    !isBelowHeader(node) &&
    marked.every((row) => isBelowHeader(elementOf(row)) && hasDigits(row)) &&
    !hasDigits(node)
  );
}
