import { at } from '../base/collections.js';
import { cellsFromAbove } from './meaning/tables.js';
import { isBlank } from './text-kinds.js';
import { contains, type ElementNode, type PageNode } from './tree.js';
import { isBlock } from './visibility.js';

/** One node, or a run of siblings from `first` to `last`. The span of a parent instance is its children's scope. */
export interface Span {
  first: PageNode;
  last: PageNode;
  isRun: boolean;
}

export function spanOf(node: PageNode): Span {
  return { first: node, last: node, isRun: false };
}

export function runOf(first: PageNode, last: PageNode): Span {
  return { first, last, isRun: true };
}

export function nodesOf({ first, last }: Span): PageNode[] {
  return first === last ? [first] : (first.parent?.children.slice(first.index, last.index + 1) ?? []);
}

export function covers(outer: Span, inner: Span): boolean {
  return outer.first.order <= inner.first.order && inner.last.last <= outer.last.last;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.first.order <= b.last.last && b.first.order <= a.last.last;
}

/** The parts of a scope. A table row also holds the cells that reach down into it. */
export function partsOf(scope: Span): Span[] {
  const shared = scope.first.tag === 'tr' ? cellsFromAbove(scope.first as ElementNode) : [];
  return shared.length ? [...shared.map(spanOf), scope] : [scope];
}

/** Whether a walk upward from a node of the scope is still inside it. */
export function isInside(scope: Span, ancestor: ElementNode): boolean {
  const { first } = scope;
  if (!ancestor.parent) return false;
  return ancestor.order >= first.order || (!contains(ancestor, first) && ancestor.parent !== first.parent);
}

const breaksLine = (node: PageNode): boolean => !node.isText && isBlock(node);

/** The run of inline siblings around a node, between line breaks or blocks. */
export function lineAround(node: PageNode): Span | undefined {
  const siblings = node.parent?.children;
  if (!siblings || breaksLine(node)) return undefined;
  let [start, end] = [node.index, node.index];
  while (start > 0 && !breaksLine(at(siblings, start - 1))) start--;
  while (end + 1 < siblings.length && !breaksLine(at(siblings, end + 1))) end++;
  while (start < end && isBlank(at(siblings, start))) start++;
  return runOf(at(siblings, start), at(siblings, end));
}

/** The line that this node starts, if it starts one. */
export function lineFrom(node: PageNode): Span | undefined {
  let before = node.parent?.children[node.index - 1];
  while (before && isBlank(before)) before = before.parent?.children[before.index - 1];
  return isBlank(node) || (before && !breaksLine(before)) ? undefined : lineAround(node);
}

const headingRank = (node: PageNode): number => Number(/^h([1-6])$/.exec(node.tag)?.[1] ?? 7);

/** Each start with its following siblings, up to the next start or a heading that outranks it. */
export function runsFrom(starts: readonly PageNode[]): Span[] {
  const isStart = new Set(starts);
  return starts.map((first) => {
    const siblings = first.parent?.children ?? [];
    const endsRun = (node: PageNode): boolean =>
      isStart.has(node) || headingRank(node) < Math.min(headingRank(first), 3);
    let end = first.index;
    while (end + 1 < siblings.length && !endsRun(at(siblings, end + 1))) end++;
    return runOf(first, siblings[end] ?? first);
  });
}

/** The span's nodes and all that they hold, in page order. */
export function allNodesIn({ first, last }: Pick<Span, 'first' | 'last'>): PageNode[] {
  return first.page.nodes.slice(first.order, last.last + 1);
}
