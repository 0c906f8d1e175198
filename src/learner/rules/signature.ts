import { at, getOrAdd, groupBy, memoised } from '../../base/collections.js';
import { chainTo } from '../../filter/core-xpath.js';
import type { Span } from '../../filter/instance.js';
import { classStems, isState } from '../../page/meaning/names.js';
import { columnOf, isCell } from '../../page/meaning/tables.js';
import type { ElementNode, Page, PageNode } from '../../page/tree.js';

/** The classes that say what a node is. Their numbers are dropped, so `step-1` and `step-2` are one. */
export const kindClasses = memoised((node: PageNode): readonly string[] =>
  node.isText
    ? []
    : classStems(node)
        .filter((name) => !isState(name))
        .map((name) => name.replace(/\d+/g, '#'))
        .sort(),
);

export const kindOf = memoised((node: PageNode): string => [node.tag, ...kindClasses(node)].join('.'));

export function columnNumber(node: PageNode): number | undefined {
  return !node.isText && isCell(node) ? columnOf(node) : undefined;
}

/** The kinds of the nodes from the scope down to this one, with table columns. Lookalikes share it. */
export function signatureOf(node: PageNode, scope: Span): string {
  return chainTo(node, scope)
    .map((link) => `${kindOf(link)}${columnNumber(link) ?? ''}`)
    .join('>');
}

const tagPaths = memoised(
  (page: Page): { idOf: Map<PageNode | undefined, number>; groups: Map<number | undefined, ElementNode[]> } => {
    const ids = new Map<string, number>();
    const idOf = new Map<PageNode | undefined, number>();
    for (const element of page.elements) {
      idOf.set(
        element,
        getOrAdd(ids, `${idOf.get(element.parent)}>${element.tag}`, () => ids.size),
      );
    }
    return { idOf, groups: groupBy(page.elements, (element) => idOf.get(element)) };
  },
);

/** The elements that have the same tags as this one all the way from the root, itself included. */
export function onSameTagPath(element: ElementNode): readonly ElementNode[] {
  const { idOf, groups } = tagPaths(element.page);
  return groups.get(idOf.get(element)) ?? [element];
}

/** At most `most` of the items, evenly spread. */
export function spread<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => at(items, Math.round((i * (items.length - 1)) / (most - 1))));
}
