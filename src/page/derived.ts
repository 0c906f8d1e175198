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
  return (node) => {
    const results = resultsOn(node.page);
    let value = results.get(node);
    if (value === undefined) {
      value = compute(node);
      results.set(node, value);
    }
    return value;
  };
}

const MOST_TEXTS_KEPT = 20_000;

/** Remembers the result for each short text. The pages of a site use the same names and labels again and again. */
export function perText<V>(compute: (text: string) => V): (text: string) => V {
  const results = new Map<string, V>();
  return (text) => {
    let value = results.get(text);
    if (value !== undefined) return value;
    if (results.size > MOST_TEXTS_KEPT) results.clear();
    // A slice would keep its whole page alive.
    const copy = Buffer.from(text).toString();
    value = compute(copy);
    results.set(copy, value);
    return value;
  };
}
