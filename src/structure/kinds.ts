import { getOrAdd, groupBy } from '../base/collections.js';
import { perNode, perPage } from '../page/derived.js';
import { classStems, isState } from '../page/meaning/names.js';
import { columnOf, isCell } from '../page/meaning/tables.js';
import type { ElementNode, Page, PageNode } from '../page/tree.js';

/** The classes that say what a node is. Their numbers are dropped, so `step-1` and `step-2` are one. */
export const kindClasses = perNode((node: PageNode): readonly string[] =>
  node.isText
    ? []
    : classStems(node)
        .filter((name) => !isState(name))
        .map((name) => name.replace(/\d+/g, '#'))
        .sort(),
);

export const kindOf = perNode((node: PageNode): string => [node.tag, ...kindClasses(node)].join('.'));

/** Whether both have classes, and none in common. Those of table rows are stripes more often than names. */
export function areNamedApart(a: PageNode, b: PageNode): boolean {
  const [own, other] = [kindClasses(a), kindClasses(b)];
  return own.length > 0 && other.length > 0 && a.tag !== 'tr' && !own.some((name) => other.includes(name));
}

export function columnNumber(node: PageNode): number | undefined {
  return !node.isText && isCell(node) ? columnOf(node) : undefined;
}

const tagPaths = perPage(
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
