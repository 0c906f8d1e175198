import { getOrAdd } from '../base/collections.js';
import type { Page, PageNode } from './tree.js';

// What is worked out about a page is kept on the page. In a WeakMap it would hold the page through every quick garbage
// collection, which costs more than parsing does.

/** Remembers the result for each page. */
export function perPage<V>(compute: (page: Page) => V): (page: Page) => V {
  return (page) => {
    let value = page.derived.get(compute) as V | undefined;
    if (value === undefined) {
      value = compute(page);
      page.derived.set(compute, value);
    }
    return value;
  };
}

/** Remembers the result for each node. */
export function perNode<N extends PageNode, V>(compute: (node: N) => V): (node: N) => V {
  const resultsOn = perPage(() => new Map<N, V>());
  return (node) => getOrAdd(resultsOn(node.page), node, () => compute(node));
}
