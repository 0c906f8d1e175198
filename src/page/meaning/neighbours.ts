import { at, countBefore } from '../../base/collections.js';
import { HAS_WORD } from '../../text/words.js';
import { perPage } from '../derived.js';
import type { Span } from '../span.js';
import { CODE_TAGS } from '../tags.js';
import type { Page, PageNode, TextNode } from '../tree.js';
import { isHidden } from '../visibility.js';

/** How many nodes away a text can stand and still be context. */
export const REACH = 300;

/** JSON has none: there a value's label is its key, and what stands beside it means nothing. */
export const wordedTexts = perPage(({ nodes, isJson }: Page): TextNode[] =>
  (isJson ? [] : nodes).filter(
    (node): node is TextNode => node.isText && !CODE_TAGS.has(node.parent.tag) && HAS_WORD.test(node.data),
  ),
);

/** The next text with a word in it, backward or forward, within the scope. */
export function neighbourText(
  node: PageNode,
  scope: Span,
  direction: 1 | -1,
  accepts?: (text: TextNode) => boolean,
): TextNode | undefined {
  const texts = wordedTexts(node.page);
  const start = direction < 0 ? node.order - 1 : node.last + 1;
  const [low, high] = [Math.max(scope.first.order, start - REACH), Math.min(scope.last.last, start + REACH)];
  const from = countBefore(texts.length, (index) => at(texts, index).order < start + Number(direction < 0));
  for (let index = direction < 0 ? from - 1 : from; index >= 0 && index < texts.length; index += direction) {
    const other = at(texts, index);
    if (other.order < low || other.order > high) break;
    if ((!accepts || accepts(other)) && (!isHidden(other) || isHidden(node))) return other;
  }
  return undefined;
}

export const MOST_NODES_HELD = 80;

/** The nodes below a small element. What a large one holds says nothing about any one instance. */
export function nodesHeldBy(node: PageNode): readonly PageNode[] {
  return node.page.nodes.slice(node.order + 1, Math.min(node.last, node.order + MOST_NODES_HELD) + 1);
}
