import { at, groupBy } from '../../base/collections.js';
import { positionOf } from '../../filter/features/positions.js';
import { sameTextChain } from '../../filter/search/text-index.js';
import { fitsShape, shapeOf } from '../../filter/shape.js';
import { nameWords } from '../../page/meaning/names.js';
import { nodesHeldBy } from '../../page/meaning/neighbours.js';
import type { Span } from '../../page/span.js';
import { tagSet } from '../../page/tags.js';
import { textOf } from '../../page/text.js';
import { isBlank } from '../../page/text-kinds.js';
import type { PageNode } from '../../page/tree.js';
import { columnNumber, kindClasses, kindOf } from '../../structure/kinds.js';
import type { Presumption } from '../marks/marks.js';

// Each function compares nodes with the marked nodes at their level, by one kind of evidence.

const HEADING_WORDS = tagSet('caption header heading headline label subhead subheading subtitle title');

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

/** Inside an item, a position that all marks share counts, the more so where nothing else names the node. */
export function byPosition(node: PageNode, marked: readonly PageNode[], scope: Span): Presumption {
  const positions = new Set(marked.map((other) => positionOf(other, scope)));
  if (positions.size !== 1 || positions.has(positionOf(node, scope))) return 'instance';
  return kindClasses(node).length || node.tag === 'li' ? 'unknown' : 'other';
}

export function isInOtherColumn(node: PageNode, marked: readonly PageNode[]): boolean {
  return marked.every((other) => columnNumber(other) !== columnNumber(node));
}

/** Whether a class calls the node's whole text a heading or a label. */
export function isNamedHeading(node: PageNode): boolean {
  const [text, second] = nodesHeldBy(node).filter((inner) => inner.isText && !isBlank(inner));
  return sameTextChain(text && !second ? text : node).some(
    (link) => !link.isText && nameWords(link).some((word) => HEADING_WORDS.has(word)),
  );
}

/** A grid without row elements has its other columns among the items: a cell a row, with other classes and other texts. */
export function otherColumnsAmong(items: readonly PageNode[], marked: readonly PageNode[]): PageNode[] {
  const kinds = new Set(marked.map(kindOf));
  const rows = items.filter((item) => kinds.has(kindOf(item))).length;
  const shape = shapeOf(marked.map((node) => textOf(node, true)));
  const isOtherColumn = (cells: readonly PageNode[]): boolean =>
    cells.length >= Math.max(rows, 2) && !cells.some((cell) => fitsShape(textOf(cell, true), shape));
  return [...groupBy(items, kindOf)].flatMap(([kind, cells]) =>
    !kinds.has(kind) && isOtherColumn(cells) ? cells : [],
  );
}
