import { chainTo } from '../../filter/core-xpath.js';
import type { Span } from '../../page/span.js';
import type { PageNode } from '../../page/tree.js';
import { columnNumber, kindOf } from '../../structure/kinds.js';

/** The kinds of the nodes from the scope down to this one, with table columns. Lookalikes share it. */
export function signatureOf(node: PageNode, scope: Span): string {
  return chainTo(node, scope)
    .map((link) => `${kindOf(link)}${columnNumber(link) ?? ''}`)
    .join('>');
}
