import { at } from '../../base/collections.js';
import { positionOf } from '../../filter/features/positions.js';
import type { Span } from '../../page/span.js';
import type { PageNode } from '../../page/tree.js';
import { columnNumber, kindClasses } from '../../structure/kinds.js';
import type { Presumption } from '../marks/marks.js';

// Each function compares one node with the marked nodes at its level, by one kind of evidence.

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
