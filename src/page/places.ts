import { at, memoised } from '../base/collections.js';
import type { ElementNode, PageNode } from './tree.js';

/** A node's place among some of its siblings, from 0, and how many they are. */
interface SiblingPlace {
  index: number;
  total: number;
}

/** Counts a parent's children once, so that asking for each of 100,000 siblings is not quadratic. */
function placeAmong(kindOf: (node: PageNode) => unknown): (node: PageNode) => SiblingPlace {
  const countChildren = memoised((parent: ElementNode) => {
    const totals = new Map<unknown, number>();
    const indexes = parent.children.map((child) => {
      const index = totals.get(kindOf(child)) ?? 0;
      totals.set(kindOf(child), index + 1);
      return index;
    });
    return { totals, indexes };
  });
  return (node) => {
    if (!node.parent) return { index: 0, total: 1 };
    const { totals, indexes } = countChildren(node.parent);
    return { index: at(indexes, node.index), total: totals.get(kindOf(node)) ?? 1 };
  };
}

export const placeAmongElements = placeAmong((node) => node.isText);
export const placeAmongSameTag = placeAmong((node) => node.tag);
