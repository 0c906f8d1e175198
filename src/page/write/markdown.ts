import type { Join } from 'mdast-util-to-markdown';
import { onDemand } from '../../base/on-demand.js';
import type { PageNode } from '../tree.js';
import { forMarkdown } from './markdown-tree.js';
import { type ContentOptions, safeTree } from './safe-tree.js';

const converter = onDemand<typeof import('hast-util-to-mdast')>('hast-util-to-mdast');
const writer = onDemand<typeof import('mdast-util-to-markdown')>('mdast-util-to-markdown');
const tables = onDemand<typeof import('mdast-util-gfm-table')>('mdast-util-gfm-table');
const strikes = onDemand<typeof import('mdast-util-gfm-strikethrough')>('mdast-util-gfm-strikethrough');

/** No blank line between items, or above a nested list. One that starts past 1 needs it, to be read as a list. */
const tightLists: Join = (left, right, parent) => {
  const isNested = parent.type === 'listItem' && left.type === 'paragraph' && right.type === 'list';
  return parent.type === 'list' || (isNested && (right.start ?? 1) === 1) ? 0 : undefined;
};

/** The visible content as GitHub's Markdown. Marks in the page's text are escaped, and no raw HTML is written. */
export function toMarkdown(nodes: readonly PageNode[], options?: ContentOptions): string {
  const document = converter().toMdast({ type: 'root', children: forMarkdown(safeTree(nodes, options)) });
  // One long cell would pad every row of an aligned table.
  const extensions = [tables().gfmTableToMarkdown({ tablePipeAlign: false }), strikes().gfmStrikethroughToMarkdown()];
  return writer()
    .toMarkdown(document, { bullet: '-', rule: '-', resourceLink: true, join: [tightLists], extensions })
    .trim();
}
