import { at } from '../../base/collections.js';
import { perNode } from '../../page/derived.js';
import { columnOf, isCell } from '../../page/meaning/tables.js';
import { type Span, spanOf } from '../../page/span.js';
import { isBlank } from '../../page/text-kinds.js';
import type { ElementNode, Page, PageNode } from '../../page/tree.js';
import { chainTo } from '../core-xpath.js';

const LONGEST_TURN = 12;
const PERIODS = Array.from({ length: LONGEST_TURN - 1 }, (_, index) => index + 2);

const isCounted = (node: PageNode): boolean => !isBlank(node);

/** Each child's number among those of its tag, and how many there are of each tag. */
const numbering = perNode((parent: ElementNode): { numbers: number[]; totals: Map<string, number> } => {
  const totals = new Map<string, number>();
  const numbers = parent.children.map((child) => {
    if (isCounted(child)) totals.set(child.tag, (totals.get(child.tag) ?? 0) + 1);
    return totals.get(child.tag) ?? 0;
  });
  return { numbers, totals };
});

/** The node's number among its like, from 1. The parent instance has none: it is one of many. */
export function positionOf(node: PageNode, scope: Span): number | undefined {
  const { parent } = node;
  if (!parent || (node === scope.first && !scope.isRun)) return undefined;
  if (parent === scope.first.parent) {
    const before = parent.children.slice(scope.first.index, node.index + 1);
    return before.filter((sibling) => sibling.tag === node.tag && isCounted(sibling)).length;
  }
  const column = !node.isText && isCell(node) ? columnOf(node) : undefined;
  return column === undefined ? at(numbering(parent).numbers, node.index) : column + 1;
}

export function positionFromEnd(node: PageNode, scope: Span): number | undefined {
  if (!node.parent || node.parent === scope.first.parent) return undefined;
  const { numbers, totals } = numbering(node.parent);
  return (totals.get(node.tag) ?? 0) - at(numbers, node.index) + 1;
}

const stepTo = (node: PageNode, scope: Span): string => `${node.tag}[${positionOf(node, scope)}]`;

/** The position at every level below the scope, which tells any two candidates of a page apart. */
export function addressOf(node: PageNode, scope: Span): string {
  const steps = chainTo(node, scope).map((link) => stepTo(link, scope));
  return steps.join('/') || '.';
}

/** The nodes of a page that have this address. */
export function nodesAt(address: string, { root }: Page): PageNode[] {
  const scope = spanOf(root);
  let level: PageNode[] = [root];
  for (const step of address === '.' ? [] : address.split('/')) {
    const isStep = (child: PageNode): boolean => step.startsWith(child.tag) && step === stepTo(child, scope);
    level = level.flatMap((node) => (node.isText ? [] : node.children.filter(isStep)));
  }
  return level;
}

/** The node's place when its like are counted off in twos, threes and so on: `1 of 3` starts each row of a flat grid. */
export function turnsOf(node: PageNode, scope: Span): string[] {
  const position = positionOf(node, scope);
  return position === undefined ? [] : PERIODS.map((period) => `${((position - 1) % period) + 1} of ${period}`);
}
