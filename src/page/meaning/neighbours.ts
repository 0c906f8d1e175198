import { perPage } from '../derived.js';
import type { Span } from '../span.js';
import { isWorded } from '../text-kinds.js';
import type { Page, PageNode, TextNode } from '../tree.js';
import { isHidden } from '../visibility.js';

/** How many nodes away a text can stand and still be context. */
export const REACH = 300;

/** JSON has none: there a value's label is its key, and what stands beside it means nothing. */
export const wordedTexts = perPage(({ nodes, isJson }: Page): TextNode[] => (isJson ? [] : nodes.filter(isWorded)));

/** The next text with a word in it, backward or forward, within the scope. */
export function neighbourText(
  node: PageNode,
  scope: Span,
  direction: 1 | -1,
  accepts?: (text: TextNode) => boolean,
): TextNode | undefined {
  const { nodes, isJson } = node.page;
  const start = direction < 0 ? node.order - 1 : node.last + 1;
  const low = Math.max(scope.first.order, start - REACH);
  const high = Math.min(scope.last.last, start + REACH);
  for (let order = start; !isJson && order >= low && order <= high; order += direction) {
    const other = nodes[order] as PageNode;
    if (isWorded(other) && (!accepts || accepts(other)) && (!isHidden(other) || isHidden(node))) return other;
  }
  return undefined;
}

export const MOST_NODES_HELD = 80;

/** The nodes below a small element. What a large one holds says nothing about any one instance. */
export function nodesHeldBy(node: PageNode): readonly PageNode[] {
  return node.page.nodes.slice(node.order + 1, Math.min(node.last, node.order + MOST_NODES_HELD) + 1);
}
