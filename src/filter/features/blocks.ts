import { isInside, type Span } from '../../page/span.js';
import { type ElementNode, elementOf, type PageNode } from '../../page/tree.js';

/** The paper's merges: an element that only serves its parent is one block with it, as a text is with its element. */
const MERGES_INTO: Record<string, string> = { tbody: 'table', thead: 'table', tfoot: 'table', center: 'p' };

/** The blocks from a node up to its scope, nearest first, and no more than `most`. */
export function blocksOf(node: PageNode, scope: Span, most = Number.POSITIVE_INFINITY): ElementNode[][] {
  const blocks: ElementNode[][] = [];
  let element: ElementNode | undefined = elementOf(node);
  while (element && blocks.length < most && isInside(scope, element)) {
    const parent: ElementNode | undefined = element.parent;
    const merges: boolean = parent !== undefined && MERGES_INTO[element.tag] === parent.tag && isInside(scope, parent);
    blocks.push(merges && parent ? [element, parent] : [element]);
    element = merges ? parent?.parent : parent;
  }
  return blocks;
}
