import { ancestors, commonAncestor, type PageNode } from '../page/tree.js';
import { kindOf } from '../structure/kinds.js';
import type { Tally } from './tally.js';

/** A box with fewer levels may be only a value and its label. */
const LEAST_LEVELS_OF_A_POST = 3;

/** The kinds of a node and of the elements around it, up to where it parts from another. */
function kindsApart(node: PageNode, other: PageNode): string[] {
  const box = commonAncestor(node, other);
  return [node, ...ancestors(node)].filter(({ order }) => order > box.order).map(kindOf);
}

/**
 * The example was in the only post of its page, and this page has replies with the same markup. A word that happened to
 * stand before the example must not choose among them, so this gives the same place in the first post.
 */
export function firstPostLike({ first, signs, filter }: Tally, tallies: readonly Tally[]): Tally | undefined {
  const isTold = signs.dataFor || signs.headFor || signs.headerFor || signs.sameLabel;
  if (!signs.nameFor || isTold || !filter.traits || filter.traits.includes('in a list')) return undefined;
  return tallies.find((other) => {
    if (other.first.order >= first.order || !other.text || kindOf(other.first) !== kindOf(first)) return false;
    const kinds = kindsApart(first, other.first);
    return kinds.length >= LEAST_LEVELS_OF_A_POST && kinds.join() === kindsApart(other.first, first).join();
  });
}
