import { getOrAdd, groupBy } from '../base/collections.js';
import type { PageNode } from '../page/tree.js';
import { kindClasses, kindOf } from './kinds.js';

export type AreRivals = (a: PageNode, b: PageNode) => boolean;

const hasOwnClass = (node: PageNode, other: PageNode): boolean =>
  kindClasses(node).some((name) => !kindClasses(other).includes(name));

/**
 * Tells which kinds of sibling are different fields, though they share a class for their looks: those that some
 * records have both of, once each and always in the same order. Classes such as `up` and `down` repeat and swap.
 */
export function rivalsIn(rows: readonly (readonly PageNode[])[]): AreRivals {
  let byKind: Map<string, PageNode[]>[] | undefined;
  const known = new Map<string, boolean>();
  const keepOrder = (a: string, b: string): boolean => {
    byKind ??= rows.map((row) => groupBy(row, kindOf));
    const orders = new Set<boolean>();
    for (const row of byKind) {
      const [[own, ownTwin] = [], [other, otherTwin] = []] = [row.get(a), row.get(b)];
      if (ownTwin || otherTwin) return false;
      if (own && other) orders.add(own.order < other.order);
    }
    return orders.size === 1;
  };
  return (a, b) =>
    getOrAdd(
      known,
      `${kindOf(a)} ${kindOf(b)}`,
      () => hasOwnClass(a, b) && hasOwnClass(b, a) && keepOrder(kindOf(a), kindOf(b)),
    );
}
