import { CODE_TAGS } from '../../page/tags.js';
import { textOfRun } from '../../page/text.js';
import { closest, type PageNode, type TextNode } from '../../page/tree.js';
import { isHidden } from '../../page/visibility.js';
import type { ContentOptions } from '../../page/write/safe-tree.js';
import { UNSEEN } from '../../text/spaces.js';

/** The characters that count. Blocks add white space to a text, and collapsing takes some away. */
const LETTER = new RegExp(`[^\\s${UNSEEN}]`, 'g');

const lettersOf = (text: string): string => text.match(LETTER)?.join('') ?? '';

/** The node and offset of a letter, counted through all of the texts. */
function placeOfLetter(texts: readonly TextNode[], letter: number): { node: TextNode; offset: number } | undefined {
  let left = letter;
  for (const node of texts) {
    for (const { index } of node.data.matchAll(LETTER)) if (!left--) return { node, offset: index };
  }
  return undefined;
}

/** What narrows the nodes' content to a part of their text, with the markup inside it. Nothing if they do not show it. */
export function clipTo(part: string, nodes: readonly PageNode[], withHidden: boolean): ContentOptions | undefined {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (!first || !last) return undefined;
  if (!part || part === textOfRun(first, last, withHidden)) return {};
  const isRead = (node: PageNode): node is TextNode =>
    node.isText && (withHidden ? !closest(node, ({ tag }) => CODE_TAGS.has(tag)) : !isHidden(node));
  const texts = first.page.nodes.slice(first.order, last.last + 1).filter(isRead);
  const wanted = lettersOf(part);
  const start = lettersOf(texts.map(({ data }) => data).join('')).indexOf(wanted);
  if (start < 0) return undefined;
  const [from, to] = [placeOfLetter(texts, start), placeOfLetter(texts, start + wanted.length - 1)];
  if (!from || !to) return undefined;
  return {
    skip: (node) => node.last < from.node.order || node.order > to.node.order,
    textIn: (node) =>
      node.data.slice(node === from.node ? from.offset : 0, node === to.node ? to.offset + 1 : undefined),
  };
}
